import type { Corpus, Note, Passage } from '../../contract/graph.ts';
import { highest } from '../../contract/random.ts';
import type { Embeddings, Sentence } from '../../contract/sentence-model.ts';
import { isLeadIn, sentenceSpans, type Span } from '../../text/prose.ts';
import { claimOf, type Claim } from './claim.ts';
import { BARE_BAN, DIRECTIVE, PASSING, POINTS_BACK } from './english.ts';
import { STATEMENT } from './weights.ts';

/** A note with a date in its name tells of that day. Only the rules in it are meant to last. */
export function isLog({ role, path }: Note): boolean {
  return role === 'dated' || /20\d\d[-_]?[01]\d[-_]?[0-3]\d/.test(path);
}

/** In the files that an agent always loads, each passage stands alone. */
export function isAlwaysLoaded({ role, path }: Note): boolean {
  return role === 'index' || path === 'MEMORY.md';
}

/** A sentence that says what holds, or what to do. Its span is in its passage's text. */
export interface Statement extends Span, Claim {
  readonly note: Note;
  readonly passage: Passage;
  readonly text: string;
  /** It is in the description or the opening of its note, where a memory says what it is for. */
  readonly isLead: boolean;
  readonly isDirective: boolean;
  /** The sentence model's, if it has read the sentence. */
  readonly vector: Int8Array | undefined;
}

/** The statements of an agent's memory, in order. */
export function statementsOf({ graph, passagesOf }: Corpus, embeddings: Embeddings | null): Statement[] {
  return graph.notes.flatMap((note, at) =>
    statementsIn(note, passagesOf(at), { read: embeddings?.sentencesOf(at) }),
  );
}

/** Ordinary notes are mostly prose that claims nothing lasting, so only the openings and rules of the latest are read. */
export function mainStatementsOf({ graph, passagesOf }: Corpus): Statement[] {
  const undated = [...graph.notes.entries()].filter(([, note]) => note.role === 'note' && !isLog(note));
  return highest(undated, STATEMENT.ordinaryNotes, ([, note]) => note.writtenMs)
    .sort(([a], [b]) => a - b)
    .flatMap(([at, note]) => statementsIn(note, passagesOf(at), { isMainOnly: true }));
}

export function statementsIn(
  note: Note,
  passages: readonly Passage[],
  { read = [], isMainOnly = false }: { read?: readonly Sentence[]; isMainOnly?: boolean } = {},
): Statement[] {
  const statements: Statement[] = [];
  let prose = 0;
  for (const [at, passage] of passages.entries()) {
    if (!isOwnProse(passage, note)) continue;
    const isOpening = prose++ < STATEMENT.leadPassages && !isAlwaysLoaded(note);
    for (const [place, { start, end }] of sentenceSpans(passage.text).entries()) {
      if (statements.length === STATEMENT.perNote) return statements;
      const text = passage.text.slice(start, end);
      const isLead = isOpening && place < STATEMENT.leadSentences;
      const isDirective = DIRECTIVE.test(text) || ((isLead || isAlwaysLoaded(note)) && BARE_BAN.test(text));
      if (!isDirective && (isLog(note) || (isMainOnly && !isLead))) continue;
      if (text.length > STATEMENT.maxCharacters || PASSING.test(text) || isLeadIn(text)) continue;
      const claim = claimOf(text);
      if (
        claim.terms.size <
        ((isLead || isAlwaysLoaded(note)) && (isDirective || claim.quantities.length > 0) ? 1 : 2)
      )
        continue;
      if (POINTS_BACK.test(text) && claim.terms.size < STATEMENT.minTermsAlone) continue;
      statements.push({
        ...claim,
        note,
        passage,
        start,
        end,
        text,
        isLead,
        isDirective,
        vector: read.find((each) => each.passage === at && each.start <= start && end <= each.end)?.vector,
      });
    }
  }
  return statements;
}

/** An index's entry only repeats the note that it links to, and a reason tells of the past. */
function isOwnProse({ role, text, references }: Passage, note: Note): boolean {
  const isEntry = note.role === 'index' && references.length > 0;
  return role === 'prose' && !isEntry && !/^why:/i.test(text);
}

/** How surely it is what it seems. A sentence deep in a note leans on those round it, and a long one is often misread. */
export function standingOf(
  { note, isLead, isDirective, terms }: Statement,
  { deepDirective, deepFact, long }: Record<'deepDirective' | 'deepFact' | 'long', number>,
): number {
  const byPlace = isLead || isAlwaysLoaded(note) ? 1 : isDirective ? deepDirective : deepFact;
  return terms.size > STATEMENT.longTerms ? byPlace * long : byPlace;
}
