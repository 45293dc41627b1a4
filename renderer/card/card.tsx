import type { ReactElement } from 'react';
import type { Fragment, IdeaFragment, NoteRef, ResonanceFragment } from '../../app/contract/fragment.ts';
import type { Quote } from '../../app/contract/resonance.ts';
import { NoteLink, openNote } from '../kit/note-link.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import { Star } from '../kit/star.tsx';
import { widthInLetters } from '../kit/text-width.ts';
import './card.css';
import { Constellation } from './constellation.tsx';
import { IDEA_NAMES, nameOf, notesOf } from './describe.ts';
import { MarkedText } from './marked-text.tsx';

/** Past these lengths, in letters, text is set a size smaller so that the card still fits the window. */
const LONG_TITLE = 28;
const LONG_TEXT = 260;

export function Card({ fragment }: { readonly fragment: Fragment }): ReactElement {
  useShortcuts(Object.fromEntries(notesOf(fragment).map((note, index) => [index + 1, () => openNote(note)])));
  return (
    <article className="card" tabIndex={-1} aria-label={nameOf(fragment)} data-verdict={fragment.verdict}>
      {fragment.kind === 'resonance' ? <Resonance fragment={fragment} /> : <Idea fragment={fragment} />}
    </article>
  );
}

function Resonance({ fragment }: { readonly fragment: ResonanceFragment }): ReactElement {
  const { fromNote, toNote, receipts, opinion } = fragment;
  return (
    <>
      <Constellation fragment={fragment} />
      <h2 className="titles" data-long={exceeds(LONG_TITLE, fromNote.title, toNote.title)}>
        <NoteLink note={fromNote} /> <span className="and">&</span> <NoteLink note={toNote} />
      </h2>
      <p className="why">{receipts.why}</p>
      <div className="spread" data-long={exceeds(LONG_TEXT, receipts.fromQuote.text, receipts.toQuote.text)}>
        <Passage note={fromNote} quote={receipts.fromQuote} />
        <Passage note={toNote} quote={receipts.toQuote} />
      </div>
      {opinion && (
        <p className="opinion">
          <span className="label by-model">{opinion.keep ? 'The model’s reading' : 'The model’s doubt'}</span>{' '}
          <bdi>{opinion.sentence}</bdi>
        </p>
      )}
    </>
  );
}

function Passage({ note, quote }: { readonly note: NoteRef; readonly quote: Quote }): ReactElement {
  return (
    <figure dir="auto">
      <blockquote className="prose">
        <MarkedText {...quote} />
      </blockquote>
      <figcaption className="path" title={note.path}>
        <bdi>{note.path}</bdi>
      </figcaption>
    </figure>
  );
}

function Idea({ fragment }: { readonly fragment: IdeaFragment }): ReactElement {
  return (
    <div className="idea-card">
      <Star />
      <h2 className="label by-model">{IDEA_NAMES[fragment.kind]}, written by a model</h2>
      <p className="idea-text" dir="auto" data-long={exceeds(LONG_TEXT, fragment.text)}>
        {fragment.text}
      </p>
      <p className="hint">
        {fragment.marker === 'anxiety' && <strong className="worry">Flagged as a worry. </strong>}
        {fragment.kind === 'glimpse' ? 'A half-formed thought' : 'A proposal'}, not a fact. It grew from these
        words of yours.
      </p>
      <div className="spread" data-long>
        {fragment.sources.map(({ note, quote }, index) => (
          <figure key={index}>
            <figcaption>
              <NoteLink note={note} />
            </figcaption>
            <blockquote className="prose" dir="auto">
              {quote}
            </blockquote>
          </figure>
        ))}
      </div>
    </div>
  );
}

function exceeds(limit: number, ...texts: string[]): true | undefined {
  return texts.some((text) => widthInLetters(text) > limit) || undefined;
}
