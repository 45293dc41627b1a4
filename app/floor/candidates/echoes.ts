import { shuffle, type Random } from '../../contract/random.ts';
import { isStatement } from '../index/corpus.ts';
import { areLinked, type Floor } from '../index/floor.ts';
import { ECHOES, MEANING } from '../weights.ts';

/**
 * Draws sentences of the starts by lot, and gives each start with the notes that say something like one of them.
 * The larger the folder, the fewer are drawn, so the cost is about the same in any.
 */
export function findEchoes(floor: Floor, starts: readonly number[], random: Random): [number, number][] {
  const { meaning, firstPassages, eligibility } = floor;
  if (!meaning) return [];
  const count = Math.min(ECHOES.maxStarts, Math.max(ECHOES.minStarts, ECHOES.comparisons / meaning.size));
  const sentences = starts.flatMap((start) =>
    meaning
      .sentencesOf(start)
      .filter(({ passage }) => isStatement(floor, (firstPassages[start] ?? 0) + passage))
      .map(({ vector }) => ({
        start,
        vector,
        isAllowed: (note: number) =>
          note !== start && (eligibility[note] ?? 0) > 0 && !areLinked(floor, start, note),
      })),
  );
  const drawn = shuffle(sentences, random).slice(0, count);
  const partners = meaning.nearestNotes(drawn, ECHOES.partners, MEANING.echo);
  return drawn.flatMap(({ start }, at) =>
    (partners[at] ?? []).map((partner): [number, number] => [start, partner]),
  );
}
