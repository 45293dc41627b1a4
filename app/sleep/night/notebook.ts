import type { OpenFolder } from '../../actions/read/open-folder.ts';
import type { SourceQuote, Thought } from '../../contract/thought.ts';
import { saveIdea } from '../../journal/cards/ideas.ts';
import type { Citation } from '../../journal/notes/citations.ts';
import {
  addEvent,
  chargePhase,
  checkpointOf,
  phasesOf,
  saveCheckpoint,
  type PhaseKey,
} from '../../journal/sleep/cycles.ts';
import {
  addThought,
  linkFragment,
  offerThought,
  settleThought,
  thoughtsOf,
} from '../../journal/sleep/thoughts.ts';
import { transact } from '../../journal/sql.ts';
import { questionBehind } from '../cycle/incubation.ts';
import type { Notebook } from '../cycle/phase.ts';
import type { Snapshot } from '../cycle/snapshot.ts';
import type { Night } from './night.ts';

/** The journal as one phase of a cycle sees it. */
export function openNotebook(
  { context, model }: Night,
  { folder, snapshot }: { readonly folder: OpenFolder; readonly snapshot: Snapshot },
  key: PhaseKey,
): Notebook {
  const { journal, now } = context;
  const { cycleId, phase } = key;
  const stored = (sources: readonly SourceQuote[]): Citation[] =>
    sources.flatMap(({ path, quote }) => folder.cite(path, quote));
  // Years of thoughts are read once a phase, and then kept in step with what the phase writes.
  const known = new Map<Thought['kind'], readonly Thought[]>();
  const thoughts = (kind: Thought['kind']): readonly Thought[] => {
    const found = known.get(kind) ?? thoughtsOf(journal, cycleId, kind);
    known.set(kind, found);
    return found;
  };
  const revise = ({ id, kind }: Thought, changes: Partial<Thought>): void =>
    void known.set(
      kind,
      thoughts(kind).map((thought) => (thought.id === id ? { ...thought, ...changes } : thought)),
    );

  return {
    thoughts,
    add(thought) {
      const [before, createdMs] = [thoughts(thought.kind), now()];
      const id = addThought(journal, { ...thought, cycleId, createdMs, sources: stored(thought.sources) });
      const flags = { isTonight: true, isSound: false, isOffered: false, isDismissed: false };
      const added = {
        ...thought,
        ...flags,
        id,
        createdMs,
        score: 0,
        marker: null,
        mood: thought.mood ?? null,
      };
      known.set(thought.kind, [...before, added]);
      return added;
    },
    settle(thought, settlement) {
      const { id, score, marker, isSound } = thought;
      settleThought(journal, id, { score, marker, isSound, ...settlement });
      revise(thought, settlement);
    },
    publish({ id, kind, text, provenance, score, marker, sources }, confidence) {
      const fragmentId = saveIdea(journal, {
        kind: kind === 'glimpse' ? kind : 'hypothesis',
        folderId: folder.id,
        createdMs: now(),
        model: model.name,
        sources: stored(sources),
        offered: false,
        question: questionBehind(snapshot, { sources }),
        text,
        provenance,
        score,
        marker,
        confidence,
      });
      linkFragment(journal, id, fragmentId);
    },
    offer(thought) {
      offerThought(journal, thought.id);
      revise(thought, { isOffered: true });
    },
    emit: (event) => addEvent(journal, key, now(), event),
    checkpoint: () => checkpointOf(journal, key),
    saveCheckpoint: (checkpoint) => saveCheckpoint(journal, key, checkpoint),
    spent: () =>
      phasesOf(journal, cycleId).find((report) => report.phase === phase)?.cost ?? { tokens: 0, seconds: 0 },
    charge: (cost) => chargePhase(journal, key, cost),
    atomically: (work) => transact(journal, work),
  };
}
