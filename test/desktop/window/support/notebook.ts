import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../../support/scratch.ts';
import { seedJournal, type PairPlan } from './seed.ts';

/** A data folder whose settings name these folders, and in which Lull never dreams by itself. */
export function homeFor(notes: string[], settings: Record<string, unknown> = {}) {
  const home = scratchFolder();
  writeFileSync(join(home, 'settings.json'), JSON.stringify({ notes, dailyCap: 0, ...settings }));
  return home;
}

const NOTES = {
  '.obsidian/app.json': '{}',
  'Bread.md': 'The dough asks for patience, and for [[Warmth]].\n',
  'Warmth.md': 'A cupboard beside the boiler holds it best.\n',
  'Seeds.md': 'Parsley takes patience and some [[Warmth]].\n',
  'Knots.md': 'A bowline holds under strain.\n',
  'Choir.md': 'The altos hold the note without strain.\n',
  'Tides.md': 'The lag between moon and water is two days.\n',
  'Stove.md': 'There is a lag between the log and the heat.\n',
  'Maps.md': 'What is left out makes the chart.\n',
  'Letters.md': 'She left out the bad news.\n',
  'Private/Sleep.md': 'Waking at four, out of habit.\n',
  'Dog.md': 'He waits by the door, out of habit.\n',
  'Rust.md': 'Oil the blade before winter.\n',
  'Bees.md': 'Feed the hive before winter.\n',
};

const MORNING: PairPlan[] = [
  { notes: ['Bread.md', 'Warmth.md', 'Seeds.md'], shared: 'patience' },
  { notes: ['Knots.md', 'Choir.md'], shared: 'strain', lane: 'near' },
  { notes: ['Tides.md', 'Stove.md'], shared: 'lag' },
  { notes: ['Maps.md', 'Letters.md'], shared: 'left out', lane: 'near' },
  { notes: ['Private/Sleep.md', 'Dog.md'], shared: 'habit' },
];

/** A small vault with five cards on today's morning, and a sixth pair waiting. */
export async function notebookWithMorning(settings: Record<string, unknown> = {}) {
  const notes = scratchFolder(NOTES);
  const home = homeFor([notes], settings);
  const ids = await seedJournal(home, ({ dream, show }) => {
    const shown = dream(MORNING);
    show(shown);
    return [...shown, ...dream([{ notes: ['Rust.md', 'Bees.md'], shared: 'before winter' }])];
  });
  return { home, notes, ids };
}
