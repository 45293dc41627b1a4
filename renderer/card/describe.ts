import type { Fragment, NoteRef, Retirement } from '../../app/contract/fragment.ts';
import type { Lane } from '../../app/contract/resonance.ts';

export const LANES: Record<
  Lane,
  { readonly name: string; readonly plainly: string; readonly meaning: string }
> = {
  near: { name: 'A near pair', plainly: 'Near in subject', meaning: 'They name or resemble each other.' },
  far: { name: 'A far pair', plainly: 'Far apart', meaning: 'They neither name nor resemble each other.' },
};

export const IDEA_NAMES = { glimpse: 'A glimpse', hypothesis: 'A hypothesis' };

const RETIREMENTS: Record<Retirement, string> = {
  linked: 'You have linked these since',
  gone: 'One of its notes is gone',
  faded: 'No longer strong enough for a morning',
};

/** The notes that a fragment joins, each once. */
export function notesOf(fragment: Fragment): NoteRef[] {
  if (fragment.kind === 'resonance') return [fragment.fromNote, fragment.toNote];
  return [...new Map(fragment.sources.map(({ note }) => [note.id, note])).values()];
}

export function nameOf(fragment: Fragment): string {
  const titles = notesOf(fragment).map((note) => note.title);
  const joined = titles.join(' and ');
  return fragment.kind === 'resonance' ? joined : `${IDEA_NAMES[fragment.kind]} from ${joined}`;
}

/** What became of a fragment, or null while it awaits a verdict. */
export function outcomeOf({ verdict, dismissedAs, retired }: Fragment): string | null {
  if (verdict === 'promoted') return 'Promoted';
  if (verdict === 'dismissed') return dismissedAs ? `Dismissed as ${dismissedAs}` : 'Dismissed';
  return retired && RETIREMENTS[retired];
}
