import { useState, type PropsWithChildren, type ReactElement } from 'react';
import { folderName } from '../../app/contract/folder-names.ts';
import type { Dialect } from '../../app/contract/graph.ts';
import type { FolderStatus } from '../../app/contract/status.ts';
import { useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { Problem } from '../kit/page.tsx';
import { count, moment } from '../kit/wording.ts';

const DIALECT_NAMES: Record<Dialect, string> = {
  obsidian: 'Obsidian',
  logseq: 'Logseq',
  dendron: 'Dendron',
  foam: 'Foam',
  zettelkasten: 'Zettelkasten',
  notion: 'Notion export',
  roam: 'Roam export',
  wiki: 'GitHub or GitLab wiki',
  site: 'Static site',
  'claude-memory': 'Claude Code memory',
  openclaw: 'OpenClaw workspace',
  'basic-memory': 'Basic Memory',
  markdown: 'Markdown',
};

/** A trash folder can hold thousands of files; `lull graph` lists them all. */
const MOST_PATHS = 200;

/** A folder, and what Lull read and skipped in it. */
export function FolderSummary({
  folder,
  children,
}: PropsWithChildren<{ readonly folder: FolderStatus }>): ReactElement {
  const { path, problem, lastRead } = folder;
  const [isOpen, setOpen] = useState(false);
  return (
    <div className="folder-summary">
      <bdi className="folder-name">{folderName(path)}</bdi>{' '}
      {lastRead && <em className="hint">{DIALECT_NAMES[lastRead.dialect]}</em>}
      <p className="path">{path}</p>
      {lastRead && (
        <p className="hint">
          {count(lastRead.notes, 'note')} and {count(lastRead.links, 'link')}, read {moment(lastRead.atMs)}.{' '}
          {lastRead.skipped === 0 ? (
            'Nothing skipped.'
          ) : (
            <Button look="link" onClick={() => setOpen(true)}>
              {lastRead.skipped.toLocaleString('en')} skipped
            </Button>
          )}
        </p>
      )}
      {!lastRead && problem === null && <p className="hint">Not read yet.</p>}
      <Problem message={problem} />
      {children}
      {isOpen && (
        <Dialog title={`Skipped in ${folderName(path)}`} onClose={() => setOpen(false)}>
          <SkippedFiles folder={path} />
        </Dialog>
      )}
    </div>
  );
}

function SkippedFiles({ folder }: { readonly folder: string }): ReactElement {
  const { data, error } = useQuery('skipped', { folder });
  if (error !== null) return <Problem message={error} />;
  if (!data) return <p className="soft">Reading the folder…</p>;
  if (data.length === 0) return <p className="soft">Nothing is skipped any more.</p>;
  return (
    <>
      {[...Map.groupBy(data, ({ reason }) => reason)].map(([reason, files]) => (
        <details key={reason} className="skipped" open={files.length <= 5 || files.length === data.length}>
          <summary>
            {count(files.length, 'file')}: {reason}
          </summary>
          <ul className="path">
            {files.slice(0, MOST_PATHS).map(({ path }) => (
              <li key={path}>
                <bdi>{path}</bdi>
              </li>
            ))}
            {files.length > MOST_PATHS && (
              <li>
                and {(files.length - MOST_PATHS).toLocaleString('en')} more, which <code>lull graph</code>{' '}
                lists
              </li>
            )}
          </ul>
        </details>
      ))}
    </>
  );
}
