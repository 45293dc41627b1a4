import type { ReactElement } from 'react';
import { folderName } from '../../../app/contract/folder-names.ts';
import { describePair } from '../../../app/contract/fragment-wording.ts';
import {
  endsOf,
  hopsOf,
  isAcrossPair,
  notesInRole,
  type QuotedNote,
  type ResonanceFragment,
} from '../../../app/contract/fragment.ts';
import type { EvidenceKind } from '../../../app/contract/resonance.ts';
import { NoteLink } from '../../kit/links.tsx';
import { isLong, MarkedText } from '../marked-text.tsx';
import { Constellation } from './constellation.tsx';
import type { View } from './view.ts';
import { Writing } from './writing.tsx';

const EVIDENCE_NAMES: Record<EvidenceKind, string> = {
  neighbour: 'A linked note',
  tag: 'A tag',
  unwritten: 'An unwritten note',
  source: 'A source',
  mention: 'A mention',
  meaning: 'The sentence model’s reading',
  words: 'Words',
};

export function resonanceView(fragment: ResonanceFragment): View {
  const { lane, why, opinion, times } = fragment;
  const [from, to] = endsOf(fragment);
  return {
    label: `${from.title} and ${to.title}`,
    face: times ? <Writing fragment={fragment} times={times} /> : <Resonance fragment={fragment} />,
    heading: (
      <>
        <bdi>{from.title}</bdi> <span className="and">&</span> <bdi>{to.title}</bdi>
      </>
    ),
    summary:
      opinion?.keep === false ? (
        <>
          <span className="by-model">The model’s doubt:</span> <bdi>{opinion.sentence}</bdi>
        </>
      ) : (
        why
      ),
    receipts: <Receipts fragment={fragment} />,
    facts: {
      [describePair(fragment).name]: describePair(fragment).meaning,
      'First passage': `${from.path}, line ${from.quote.line}`,
      'Second passage': `${to.path}, line ${to.quote.line}`,
      Model: opinion?.model,
    },
    stroke: lane,
  };
}

function Resonance({ fragment }: { readonly fragment: ResonanceFragment }): ReactElement {
  const { why, opinion, foundBy } = fragment;
  const [from, to] = endsOf(fragment);
  const { plainly, meaning } = describePair(fragment);
  return (
    <>
      {((foundBy === 'walk' && !isAcrossPair(fragment)) || notesInRole(fragment, 'path').length > 0) && (
        <Constellation fragment={fragment} />
      )}
      <h2 className="titles" data-long={isLong('title', from.title, to.title)}>
        <NoteLink note={from} /> <span className="and">&</span> <NoteLink note={to} />
      </h2>
      <div
        className="spread"
        data-long={isLong('text', from.quote.text, to.quote.text)}
        data-found-by={foundBy}
      >
        <Passage note={from} isAcross={isAcrossPair(fragment)} />
        <Passage note={to} isAcross={isAcrossPair(fragment)} />
      </div>
      <p className="why">
        <span className="label" title={meaning}>
          {plainly}
        </span>{' '}
        {why}
      </p>
      {opinion && (
        <p className="opinion">
          <span className="label by-model">{opinion.keep ? 'The model’s reading' : 'The model’s doubt'}</span>{' '}
          <bdi>{opinion.sentence}</bdi>
        </p>
      )}
    </>
  );
}

function Passage({
  note,
  isAcross,
}: {
  readonly note: QuotedNote;
  readonly isAcross: boolean;
}): ReactElement {
  return (
    <figure dir="auto">
      <blockquote className="prose">
        <MarkedText {...note.quote} />
      </blockquote>
      {(isAcross || note.path !== `${note.title}.md`) && (
        <figcaption className="path" title={note.path}>
          <bdi>{isAcross ? `${folderName(note.folder)}: ${note.path}` : note.path}</bdi>
        </figcaption>
      )}
    </figure>
  );
}

function Receipts({ fragment }: { readonly fragment: ResonanceFragment }): ReactElement {
  const hops = hopsOf(fragment);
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
          {fragment.evidence.map(({ kind, label, weight }, index) => (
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
            const ends = notesInRole(fragment, 'path').slice(index, index + 2);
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
