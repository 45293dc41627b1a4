import { useState, type ReactElement } from 'react';
import type { Fragment, IdeaFragment, ResonanceFragment } from '../../app/contract/fragment.ts';
import type { EvidenceKind } from '../../app/contract/resonance.ts';
import { Button } from '../kit/button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { NoteLink } from '../kit/note-link.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import { moment } from '../kit/wording.ts';
import { LANES } from './describe.ts';
import { MarkedText } from './marked-text.tsx';

const EVIDENCE_NAMES: Record<EvidenceKind, string> = {
  neighbour: 'A linked note',
  tag: 'A tag',
  unwritten: 'An unwritten note',
  source: 'A source',
  mention: 'A mention',
  words: 'Words',
};

/** The button that opens a fragment's receipts and raw scores. */
export function Details({ fragment }: { readonly fragment: Fragment }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  useShortcuts({ i: () => setOpen(true) });
  return (
    <>
      <Button look="quiet" aria-keyshortcuts="I" onClick={() => setOpen(true)}>
        Details
      </Button>
      {isOpen && (
        <Dialog title="Details" onClose={() => setOpen(false)}>
          {fragment.kind === 'resonance' && <Receipts fragment={fragment} />}
          <dl className="facts hint">
            {fragment.kind === 'resonance' ? (
              <PairFacts fragment={fragment} />
            ) : (
              <IdeaFacts fragment={fragment} />
            )}
            <Fact name="Score">{fragment.score.toFixed(2)}</Fact>
            <Fact name="Dreamt">{moment(fragment.createdMs)}</Fact>
            <Fact name="Folder">{fragment.folder}</Fact>
            <Fact name="Id">{String(fragment.id)}</Fact>
          </dl>
        </Dialog>
      )}
    </>
  );
}

function Receipts({ fragment }: { readonly fragment: ResonanceFragment }): ReactElement {
  const { evidence, hops } = fragment.receipts;
  return (
    <>
      <table>
        <thead>
          <tr>
            <th>What they share</th>
            <th>Kind</th>
            <th>Weight</th>
          </tr>
        </thead>
        <tbody>
          {evidence.map(({ kind, label, weight }, index) => (
            <tr key={index}>
              <td className="anywhere">
                <bdi>{label}</bdi>
              </td>
              <td>{EVIDENCE_NAMES[kind]}</td>
              <td>{weight.toFixed(2)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {hops.length > 0 && (
        <ol className="hops" aria-label="The links between them">
          {hops.map((hop, index) => {
            const ends = fragment.pathNotes.slice(index, index + 2);
            const [source, target] = hop.forward ? ends : ends.toReversed();
            return (
              <li key={index}>
                {source && target && (
                  <p>
                    <NoteLink note={source} /> <span className="soft">links to</span>{' '}
                    <NoteLink note={target} />
                  </p>
                )}
                <blockquote className="soft" dir="auto">
                  <MarkedText {...hop} />
                </blockquote>
              </li>
            );
          })}
        </ol>
      )}
    </>
  );
}

function PairFacts({ fragment }: { readonly fragment: ResonanceFragment }): ReactElement {
  const { lane, receipts, opinion, from, to } = fragment;
  return (
    <>
      <Fact name={LANES[lane].name}>{LANES[lane].meaning}</Fact>
      <Fact name="First passage">{`${from}, line ${receipts.fromQuote.line}`}</Fact>
      <Fact name="Second passage">{`${to}, line ${receipts.toQuote.line}`}</Fact>
      {opinion && <Fact name="Model">{opinion.model}</Fact>}
    </>
  );
}

function IdeaFacts({ fragment }: { readonly fragment: IdeaFragment }): ReactElement {
  return (
    <>
      <Fact name="Model">{fragment.model}</Fact>
      <Fact name="Provenance">{fragment.provenance}</Fact>
      <Fact name="Confidence">{fragment.confidence.toFixed(2)}</Fact>
      {fragment.marker && <Fact name="Marked as">{fragment.marker}</Fact>}
    </>
  );
}

function Fact({ name, children }: { readonly name: string; readonly children: string }): ReactElement {
  return (
    <>
      <dt>{name}</dt>
      <dd className="anywhere">{children}</dd>
    </>
  );
}
