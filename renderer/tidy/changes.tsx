import type { ReactElement } from 'react';
import type { TidyChange, TidyEvidence } from '../../app/contract/tidy.ts';
import { folderNames } from '../../app/contract/folder-names.ts';
import { dayOf } from '../kit/wording.ts';
import './changes.css';

/** One change where it stands: what goes, and what Lull writes. */
export function ChangedText({ change }: { readonly change: TidyChange }): ReactElement {
  const { action, archivedAs, before, removed, inserted, after } = change;
  if (action === 'archive')
    return (
      <p className="anywhere">
        Moves to <bdi className="path">{archivedAs}</bdi>, where your agent does not load it.
      </p>
    );
  const isBlock = before + after === '';
  // A link round the same words takes nothing away.
  const isKept = !isBlock && inserted.includes(removed);
  return (
    <p className={`tidy-change anywhere${isBlock ? ' lines' : ''}`} dir="auto">
      {before}
      {removed !== '' && !isKept && <del>{isBlock ? removed.trim() : removed}</del>}
      {inserted !== '' && <ins>{isBlock ? inserted.trim() : inserted}</ins>}
      {after}
    </p>
  );
}

interface ChangesByFileProps {
  readonly changes: readonly TidyChange[];
  /** Those of the items. Files are named without their folder if all is in one. */
  readonly folders: readonly string[];
}

export function ChangesByFile({ changes, folders }: ChangesByFileProps): ReactElement[] {
  const names = folderNames([...new Set([...folders, ...changes.map(({ folder }) => folder)])]);
  const files = Map.groupBy(changes, ({ folder, path }) => `${folder}/${path}`);
  return [...files].map(([file, inFile]) => (
    <div key={file}>
      <h3 className="path anywhere" title={file}>
        {names.size > 1 && <bdi>{names.get(inFile[0]?.folder ?? '')} · </bdi>}
        <bdi>{inFile[0]?.path}</bdi>
        {inFile[0]?.action === 'create' && <span className="soft"> (new)</span>}
      </h3>
      {inFile
        .toSorted((a, b) => a.line - b.line)
        .map((change, at) => (
          <ChangedText key={at} change={change} />
        ))}
    </div>
  ));
}

const QUOTES_SHOWN = 4;

/** The statements that an item rests on, each with its place and date. */
export function Evidence({ evidence }: { readonly evidence: readonly TidyEvidence[] }): ReactElement {
  const names = folderNames([...new Set(evidence.map(({ folder }) => folder))]);
  return (
    <div className="tidy-evidence">
      {evidence.slice(0, QUOTES_SHOWN).map(({ folder, path, line, text, writtenMs }, at) => (
        <figure key={at}>
          <blockquote className="anywhere" dir="auto">
            {text}
          </blockquote>
          <figcaption className="hint anywhere">
            {names.size > 1 && <bdi>{names.get(folder)} · </bdi>}
            <bdi>
              {path}:{line}
            </bdi>
            {writtenMs !== null && ` · ${dayOf(writtenMs)}`}
          </figcaption>
        </figure>
      ))}
      {evidence.length > QUOTES_SHOWN && <p className="hint">and {evidence.length - QUOTES_SHOWN} more</p>}
    </div>
  );
}
