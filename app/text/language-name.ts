import { francAll } from 'franc-min';
import { wordsOf } from './words.ts';

// Stop words are enough to choose a stop list and a stemmer, and are fast enough for every note. A prompt names its
// language, which takes trigrams: by stop words, Ukrainian often passes for Russian and Indonesian for Malay.

/** A guess is trusted when its lead over the runner-up, times the length of the text, comes to this. */
const MIN_EVIDENCE = 12;
const SAMPLE_CHARACTERS = 1000;

const languageNames = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });

function guessLanguage(text: string): string | undefined {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const [[code, score] = ['und', 0], [, runnerUp] = ['und', 0]] = francAll(sample);
  return code !== 'und' && (score - runnerUp) * sample.length >= MIN_EVIDENCE
    ? languageNames.of(code)
    : undefined;
}

function latinShare(text: string): number {
  const words = wordsOf(text).filter((word) => /\p{L}/u.test(word));
  return words.filter((word) => /\p{sc=Latin}/u.test(word)).length / Math.max(1, words.length);
}

/** Notes in other scripts are often full of English terms, whose letters would outnumber their own. */
function ownWords(text: string): string {
  return latinShare(text) < 0.5 ? text.replace(/[\p{sc=Latin}\s]+/gu, ' ') : text;
}

/** The language of a text, in words for a prompt. Small models follow a name far better than a description. */
export function languageName(text: string): string {
  return guessLanguage(ownWords(text)) ?? 'the language of the notes';
}

/** Whether a reply has plainly left the language of the notes: for another script, or for English. */
export function isInOtherLanguage(reply: string, notes: string): boolean {
  const [written, read] = [latinShare(reply), latinShare(notes)];
  if (read < 0.5) return written > 0.9;
  if (read > 0.9 && written < 0.5) return true;
  return guessLanguage(reply) === 'English' && (guessLanguage(notes) ?? 'English') !== 'English';
}
