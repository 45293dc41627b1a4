import type { NoteRef } from '../../contract/fragment.ts';
import { type Snapshot, takeSnapshot } from '../../cycle/memory/snapshot.ts';
import type { Source } from '../../cycle/thought.ts';
import { readResonances } from '../../journal/fragments.ts';
import { notesAwaitingThought } from '../../journal/thoughts.ts';
import { waitingPairs } from '../../journal/waiting.ts';
import type { OpenFolder } from '../folders.ts';
import { feelingsOf } from '../sleep/light.ts';
import type { Night } from '../sleep/night.ts';
import { writingFilter } from '../sleep/writing.ts';

const FAR_PAIRS = 20;

/** Freezes a folder, with what the floor and light sleep have found in it. */
export function snapshotOf(night: Night, folder: OpenFolder): Snapshot {
  const { context, random, date } = night;
  const { journal } = context;
  const farIds = waitingPairs(journal, [folder.root], date)
    .filter(({ traits, culled }) => traits.lane === 'far' && !culled)
    .slice(0, FAR_PAIRS)
    .map(({ id }) => id);
  const source = ({ path, title }: NoteRef, { text }: { readonly text: string }): Source => ({
    path,
    title,
    quote: text,
  });
  return takeSnapshot(
    folder.corpus,
    {
      farPairs: readResonances(journal, farIds).map(({ fromNote, toNote, receipts }) => [
        source(fromNote, receipts.fromQuote),
        source(toNote, receipts.toQuote),
      ]),
      felt: feelingsOf(night).map(({ passage, intensity, pleasure, arousal, dominance }) => ({
        passage,
        intensity,
        mood: { pleasure, arousal, dominance },
      })),
      wanted: notesAwaitingThought(journal, folder.id),
      isMemory: writingFilter(context),
    },
    { random, nowMs: context.now() },
  );
}
