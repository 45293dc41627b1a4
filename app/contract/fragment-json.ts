import {
  endsOf,
  hopsOf,
  notesInRole,
  quotedNotes,
  type CardNote,
  type Fragment,
  type IdeaFragment,
  type NoteRef,
  type ResonanceFragment,
} from './fragment.ts';
import type { Pair, Reasons, Receipts } from './resonance.ts';

// Fragments as the command, the export and MCP give them. docs/commands.md promises these keys.

type ResonanceJson = Omit<ResonanceFragment, 'notes' | keyof Reasons> &
  Pair & {
    readonly path: readonly string[];
    readonly fromNote: NoteRef;
    readonly toNote: NoteRef;
    readonly pathNotes: readonly NoteRef[];
    readonly receipts: Receipts;
  };

type IdeaJson = Omit<IdeaFragment, 'notes'> & {
  readonly sources: readonly { readonly note: NoteRef; readonly quote: string; readonly gone?: boolean }[];
};

function refOf({ id, path, title }: CardNote): NoteRef {
  return { id, path, title };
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

function ideaJson(idea: IdeaFragment): IdeaJson {
  const { notes: _, ...rest } = idea;
  const sources = quotedNotes(idea).map((note) => ({
    note: refOf(note),
    quote: note.quote.text,
    gone: note.quote.gone,
  }));
  return { ...rest, sources };
}

export function toJson(fragment: Fragment): ResonanceJson | IdeaJson {
  switch (fragment.kind) {
    case 'resonance':
      return resonanceJson(fragment);
    case 'glimpse':
    case 'hypothesis':
      return ideaJson(fragment);
  }
}
