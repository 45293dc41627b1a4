import type { Actions, Context } from '../../actions/context.ts';
import { sleepQueries } from '../../contract/calls/model.ts';
import type { CycleReport } from '../../contract/cycle.ts';
import { localDate, shiftDay } from '../../contract/dates.ts';
import type { Narrative } from '../../contract/sleep.ts';
import { readIdeas } from '../../journal/cards/fragments.ts';
import { eventsOf, listCycles, phasesOf } from '../../journal/sleep/cycles.ts';
import { allNarratives, deleteNarrative, narrativeOf } from '../../journal/sleep/diary.ts';
import { ideaIdsOf, openingOf, openingOn } from '../../journal/sleep/thoughts.ts';

function reportCycle({ journal, folders }: Context, { id }: { readonly id?: number }): CycleReport | null {
  const cycles = listCycles(journal, folders);
  const at = id === undefined ? cycles.length - 1 : cycles.findIndex((cycle) => cycle.id === id);
  const cycle = cycles[at];
  if (!cycle) return null;
  return {
    ...cycle,
    phases: phasesOf(journal, cycle.id),
    events: eventsOf(journal, cycle.id),
    opening: openingOf(journal, cycle.id),
    ideas: readIdeas(journal, ideaIdsOf(journal, cycle.id)),
    earlierId: cycles[at - 1]?.id ?? null,
    laterId: cycles[at + 1]?.id ?? null,
  };
}

export function dreamOfMorning({ journal }: Context, { date }: { date: string }): string | null {
  const belongs = ({ day, createdMs }: Narrative): boolean =>
    localDate(createdMs) === date || day === shiftDay(date, -1);
  return allNarratives(journal).find(belongs)?.day ?? null;
}

export const sleepQueryActions: Actions<typeof sleepQueries> = {
  cycle: reportCycle,
  opening: ({ journal, folders }, { date }) => openingOn(journal, folders, date),
  diaryDays: ({ journal }) => allNarratives(journal).map(({ day }) => day),
  diary: ({ journal }, { day }) => narrativeOf(journal, day),
  dreamOfMorning,
  deleteNarrative: ({ journal }, { day }) => deleteNarrative(journal, day),
};
