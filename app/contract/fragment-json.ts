import type { NoteAnswer } from './calls/answers.ts';
import { folderName } from './folder-names.ts';
import {
  endsOf,
  hopsOf,
  notesInRole,
  quotedNotes,
  type CardNote,
  type Fragment,
  type IdeaFragment,
  type NoteRef,
  type QuestionFragment,
  type ResonanceFragment,
} from './fragment.ts';
import type { Pair, Quote, Reasons, Receipts } from './resonance.ts';

// Fragments as the command, the export and MCP give them. docs/commands.md promises these keys.

type NoteJson = NoteRef & { readonly folder: string; readonly folderName: string };

type ResonanceJson = Omit<ResonanceFragment, 'notes' | keyof Reasons> &
  Pair & {
    readonly path: readonly string[];
    readonly fromNote: NoteJson;
    readonly toNote: NoteJson;
    readonly pathNotes: readonly NoteJson[];
    readonly receipts: Receipts;
  };

type WithSources<Card> = Omit<Card, 'notes'> & {
  readonly sources: readonly { readonly note: NoteJson; readonly quote: string; readonly gone?: boolean }[];
};

function refOf({ id, path, title, folder }: CardNote): NoteJson {
  return { id, path, title, folder, folderName: folderName(folder) };
}

function resonanceJson(pair: ResonanceFragment): ResonanceJson {
  const { notes: _, why, evidence, ...rest } = pair;
  const [from, to] = endsOf(pair);
  const pathNotes = notesInRole(pair, 'path').map(refOf);
  return {
    ...rest,
    from: from.path,
    to: to.path,
    path: pathNotes.map(({ path }) => path),
    fromNote: refOf(from),
    toNote: refOf(to),
    pathNotes,
    receipts: { why, evidence, fromQuote: from.quote, toQuote: to.quote, hops: hopsOf(pair) },
  };
}

function withSources<Card extends IdeaFragment | QuestionFragment>(card: Card): WithSources<Card> {
  const { notes: _, ...rest } = card;
  const sources = quotedNotes(card).map((note) => ({
    note: refOf(note),
    quote: note.quote.text,
    gone: note.quote.gone,
  }));
  return { ...rest, sources };
}

export function answerJson({
  quote,
  ...answer
}: NoteAnswer): Omit<NoteAnswer, 'quote'> &
  Omit<Quote, 'text'> & { readonly quote: string; readonly folderName: string } {
  const { text, ...place } = quote;
  return { ...answer, folderName: folderName(answer.folder), quote: text, ...place };
}

export function toJson(
  fragment: Fragment,
): ResonanceJson | WithSources<IdeaFragment> | WithSources<QuestionFragment> {
  switch (fragment.kind) {
    case 'resonance':
      return resonanceJson(fragment);
    case 'glimpse':
    case 'hypothesis':
      return withSources(fragment);
    case 'question':
      return withSources(fragment);
  }
}
