import type { Corpus } from '../../contract/graph.ts';
import type { Work } from '../../contract/work.ts';
import { createLexicon } from '../../text/lexicon.ts';
import { changedRows, freshAmong, type Lineage } from '../../text/lineage.ts';
import { Numbering } from '../../text/numbering.ts';
import { countHolders, renumber, rowOf, type Rows } from '../../text/sparse-rows.ts';
import { spliceOf } from '../../text/splice.ts';
import type { TokenizedCorpus } from './corpus.ts';
import { readNotes, type Language } from './read-notes.ts';
import { targetCount, targetWriter } from './targets.ts';
import { markUses, renumberTerms } from './tokens.ts';

/** By old number the new one, or -1 for what is gone. Each keeps the order, so a sorted row stays sorted. */
export interface Renumbering {
  readonly notes: Int32Array;
  readonly targets: Int32Array;
  readonly terms: Int32Array;
}

interface Update {
  readonly corpus: TokenizedCorpus;
  readonly renumbering: Renumbering;
  /** The names that a note has gained or lost, as tokens. */
  readonly changedNames: readonly Int32Array[];
}

/** Reads the notes that have changed, and takes the others from `before`, which is used up. */
export function updateCorpus(
  source: Corpus,
  known: Language & Pick<TokenizedCorpus, 'notes'>,
  lineage: Lineage,
  before?: TokenizedCorpus,
  report?: Work['report'],
): Update {
  const { origins, places: notes } = lineage;
  const lexicon = createLexicon(known.language, before?.termKeys);
  const writer = targetWriter(origins.length, lexicon, before?.targets);
  const changed = freshAmong(origins);
  const fresh = readNotes(source, changed, { lexicon, idOf: writer.idOf }, report);
  const changedNames = before ? changedRows(lineage, namesIn(before), namesIn(fresh)) : [];

  const oldTargets = new Int32Array(before ? targetCount(before.targets) : 0).map(
    (_, target) => notes[target] ?? target - notes.length + origins.length,
  );
  if (before) for (const rows of [before.references, before.asides]) renumber(rows, oldTargets);
  const byNote = spliceOf(origins);
  const byName = byNote.within(before?.firstNames, fresh.firstNames);
  const byPassage = byNote.within(before?.firstPassages, fresh.firstPassages);
  const titles = byNote.rows(before?.titles, fresh.titles);
  const names = byName.rows(before?.names, fresh.names);
  const tokens = byPassage.rows(before?.tokens, fresh.tokens);
  const references = byPassage.rows(before?.references, fresh.references);
  const asides = byPassage.rows(before?.asides, fresh.asides);
  const wordings = byPassage.column(before?.wordings, fresh.wordings);

  const { targets, renumbered } = writer.settle(references);
  for (const rows of [references, asides]) renumber(rows, renumbered);
  const { terms, ...vocabulary } = settleTerms(lexicon.terms, [tokens, titles, names, targets.names]);
  for (const name of changedNames) renumberTerms(name, terms);
  return {
    corpus: {
      ...known,
      ...vocabulary,
      targets,
      titles,
      firstNames: byName.starts,
      names,
      firstPassages: byPassage.starts,
      tokens,
      references,
      asides,
      roles: byPassage.column(before?.roles, fresh.roles),
      clarity: byPassage.column(before?.clarity, fresh.clarity),
      wordings,
      copies: countCopies(wordings, byPassage.starts),
    },
    renumbering: { notes, targets: oldTargets.map((target) => renumbered[target] ?? -1), terms },
    changedNames,
  };
}

/** Drops the terms that no text has any more, and gives the others their final numbers. */
function settleTerms(
  numbering: Numbering,
  texts: readonly Rows[],
): Pick<TokenizedCorpus, 'termKeys' | 'termUses'> & Pick<Renumbering, 'terms'> {
  const uses = new Uint8Array(numbering.size);
  for (const { items } of texts) markUses(items, uses);
  const { keys, renumbered } = numbering.settle(uses);
  for (const { items } of texts) renumberTerms(items, renumbered);
  const termUses = new Uint8Array(keys.length);
  for (let term = 0; term < uses.length; term++)
    if (uses[term]) termUses[renumbered[term] ?? 0] = uses[term] ?? 0;
  return { termKeys: keys, termUses, terms: renumbered };
}

/** Gives copies of a note's names, since the tables are spliced and renumbered afterwards. */
function namesIn({
  firstNames,
  names,
}: Pick<TokenizedCorpus, 'firstNames' | 'names'>): (note: number) => Int32Array[] {
  return (note) => {
    const first = firstNames[note] ?? 0;
    return Array.from({ length: (firstNames[note + 1] ?? 0) - first }, (_, at) =>
      rowOf(names, first + at).slice(),
    );
  };
}

function countCopies(wordings: Float64Array, firstPassages: Int32Array): Int32Array {
  const numbering = new Numbering(undefined, wordings.length);
  const numbers = new Int32Array(wordings.length);
  for (let passage = 0; passage < wordings.length; passage++)
    numbers[passage] = numbering.add(wordings[passage] ?? 0);
  const holders = countHolders({ starts: firstPassages, items: numbers }, numbering.size);
  for (let passage = 0; passage < wordings.length; passage++)
    numbers[passage] = wordings[passage] === 0 ? 1 : (holders[numbers[passage] ?? 0] ?? 1);
  return numbers;
}
