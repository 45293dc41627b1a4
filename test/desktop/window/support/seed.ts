import memoize from 'memoize';
import type { Context } from '../../../../app/actions/context.ts';
import { withFolders } from '../../../../app/actions/read/folders.ts';
import type { OpenFolder } from '../../../../app/actions/read/open-folder.ts';
import { localDate } from '../../../../app/contract/dates.ts';
import type { IdeaFragment } from '../../../../app/contract/fragment.ts';
import type { Lane, Quote, Resonance } from '../../../../app/contract/resonance.ts';
import { unwatched } from '../../../../app/contract/work.ts';
import { homeAt } from '../../../../app/home/data-folder.ts';
import { addEpisode } from '../../../../app/journal/cards/episodes.ts';
import { saveIdea } from '../../../../app/journal/cards/ideas.ts';
import { addResonance } from '../../../../app/journal/cards/resonances.ts';
import { recordFolderDreamt } from '../../../../app/journal/notes/folders.ts';
import { addShowings, startMorning } from '../../../../app/journal/review/mornings.ts';
import { transact } from '../../../../app/journal/sql.ts';
import { openSession } from '../../../../app/runtime/session.ts';

export interface PairPlan {
  /** From the first note of the pair to the second. Two notes alone stand for a pair that no links join. */
  notes: string[];
  lane?: Lane;
  /** The word to mark in each passage. */
  shared?: string;
}

/** Writes chosen cards into a real journal, so that a test of the window does not depend on the ranking. */
export async function seedJournal<T>(home: string, seed: (seeder: Seeder) => T, root?: string) {
  const session = openSession(homeAt(home));
  try {
    const context = session.context(root === undefined ? undefined : [root]);
    return await withFolders(context, unwatched, ([folder], problems) => {
      if (!folder) throw new Error(problems.join(' '));
      return transact(context.journal, () => seed(seederOf(context, folder)));
    });
  } finally {
    session.close();
  }
}

type Seeder = ReturnType<typeof seederOf>;

function seederOf(context: Context, folder: OpenFolder) {
  const { journal } = context;
  const { graph } = folder.corpus;
  const passagesOf = memoize(folder.corpus.passagesOf);
  const indexes = new Map(graph.notes.map(({ path }, index) => [path, index]));
  const identity = { ...folder, noteId: memoize(folder.noteId) };
  recordFolderDreamt(journal, folder.id);

  function quote(path: string, shared = ''): Quote {
    const prose = passagesOf(indexes.get(path)!).filter(({ role }) => role === 'prose');
    const { text, line } = prose.find((each) => each.text.includes(shared)) ?? prose[0]!;
    const start = shared === '' ? -1 : text.indexOf(shared);
    return { text, line, marks: start < 0 ? [] : [[start, start + shared.length]] };
  }

  function resonance({ notes, lane = 'far', shared = '' }: PairPlan): Resonance {
    const [from, to] = [notes[0]!, notes.at(-1)!];
    const path = notes.length > 2 ? notes : [];
    return {
      from,
      to,
      path,
      score: 0.5,
      named: [],
      traits: {
        lane,
        foundBy: 'walk',
        evidenceKind: 'words',
      },
      receipts: {
        why: `Both speak of “${shared}”.`,
        evidence: [{ kind: 'words', label: shared, weight: 1 }],
        fromQuote: quote(from, shared),
        toQuote: quote(to, shared),
        hops: path.slice(0, -1).map((note) => ({ ...quote(note), forward: true })),
      },
    };
  }

  return {
    context,
    journal,
    folder,
    /** Stores an episode, and gives the ids of those of its pairs that are new. */
    dream(plans: PairPlan[], atMs = Date.now()) {
      const episode = { id: addEpisode(journal, 'idle', atMs, false), atMs };
      return plans.flatMap((plan) => addResonance(journal, episode, identity, resonance(plan)) ?? []);
    },
    idea: (idea: Pick<IdeaFragment, 'kind' | 'text' | 'marker'>, sources: string[]) =>
      saveIdea(journal, {
        ...idea,
        folderId: folder.id,
        createdMs: Date.now(),
        score: 0.5,
        model: 'a-small-model',
        provenance: 'hypnagogic',
        confidence: 0.15,
        offered: true,
        sources: sources.flatMap((path) => folder.cite(path, quote(path).text)),
      }),
    /** Puts cards on a day's morning, in this order. */
    show(ids: number[], atMs = Date.now()) {
      startMorning(journal, localDate(atMs), 0);
      addShowings(journal, localDate(atMs), ids);
    },
  };
}
