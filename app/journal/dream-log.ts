import type { ResonanceFragment } from '../contract/fragment.ts';
import { inert } from './markdown-text.ts';

export interface LoggedEpisode {
  readonly time: string;
  readonly resonances: readonly ResonanceFragment[];
}

export function renderPair({ fromNote, toNote }: ResonanceFragment): string {
  return `${inert(fromNote.title)} ↔ ${inert(toNote.title)}`;
}

export function renderPath({ pathNotes }: ResonanceFragment): string {
  return pathNotes.map(({ title }) => inert(title)).join(' → ') || 'none; only their words join them';
}

function renderEpisode({ time, resonances }: LoggedEpisode): string {
  const starts = new Set(resonances.map(({ fromNote }) => `*${inert(fromNote.title)}*`));
  return [
    `## ${time} — idle dream`,
    '',
    `Started cold from ${new Intl.ListFormat('en-GB').format(starts)}, drawn by chance.`,
    'Pairs that no link joins yet:',
    '',
    ...resonances.map(
      (resonance) =>
        `- **${renderPair(resonance)}** (${resonance.score.toFixed(3)})\n  path: ${renderPath(resonance)}`,
    ),
    '',
    'Raw: these are proposals, not findings.',
  ].join('\n');
}

/** A day's dream-log, or null if there is nothing to show. */
export function renderDreamLog(date: string, episodes: readonly LoggedEpisode[]): string | null {
  const blocks = episodes.filter(({ resonances }) => resonances.length > 0).map(renderEpisode);
  return blocks.length === 0 ? null : `# Dreams of ${date}\n\n${blocks.join('\n\n')}\n`;
}
