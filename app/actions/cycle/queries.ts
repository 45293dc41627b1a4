import type { cycleQueries } from '../../contract/calls/cycle.ts';
import type { CycleReport } from '../../contract/cycle.ts';
import { eventsOf, listCycles, phasesOf } from '../../journal/cycles.ts';
import { readFragments } from '../../journal/fragments.ts';
import { openingOf, openingOn } from '../../journal/openings.ts';
import { ideaIdsOf } from '../../journal/thoughts.ts';
import type { Actions, Context } from '../context.ts';

export function reportCycle(
  { journal, folders }: Context,
  { id }: { readonly id?: number },
): CycleReport | null {
  const cycles = listCycles(journal, folders);
  const at = id === undefined ? cycles.length - 1 : cycles.findIndex((cycle) => cycle.id === id);
  const cycle = cycles[at];
  if (!cycle) return null;
  return {
    ...cycle,
    phases: phasesOf(journal, cycle.id),
    events: eventsOf(journal, cycle.id),
    opening: openingOf(journal, cycle.id),
    ideas: readFragments(journal, ideaIdsOf(journal, cycle.id)).filter((idea) => idea.kind !== 'resonance'),
    earlierId: cycles[at - 1]?.id ?? null,
    laterId: cycles[at + 1]?.id ?? null,
  };
}

export const cycleQueryActions: Actions<typeof cycleQueries> = {
  cycle: reportCycle,
  opening: ({ journal, folders }, { date }) => openingOn(journal, folders, date),
};
