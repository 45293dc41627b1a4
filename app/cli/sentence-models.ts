import type { SentenceModelOffer, SentenceModelStatus } from '../contract/calls/model.ts';
import { formatBytes } from '../contract/sizes.ts';
import { plain } from './terminal.ts';

/** Which sentence models are there, and how to get one that the notes lack. */
export function sentenceModelLines({ installed, offer }: SentenceModelStatus): string[] {
  const names = installed.map(({ name }) => name).join(' and ');
  return [`Sentence model: ${names || 'none'}`, ...(offer ? [plain(offerLine(offer))] : [])];
}

function offerLine({ kind, aboutBytes, folders }: SentenceModelOffer): string {
  const size = formatBytes(aboutBytes);
  return kind === 'english'
    ? `For echoes, run "lull model download --small" (${size}).`
    : `Much of ${folders.join(' and ')} is not in English. For echoes there, run "lull model download --multilingual" (${size}).`;
}
