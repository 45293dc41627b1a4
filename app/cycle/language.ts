import { francAll } from 'franc-min';

/** Below this many characters, and this lead over the runner-up, a guess is too often wrong to give as an order. */
const MIN_CHARACTERS = 120;
const MIN_LEAD = 0.03;

const names = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });

/** The language of a text, in words for a prompt. Small models follow a name far better than a description. */
export function languageOf(text: string): string {
  const [[code, score] = ['und', 0], [, runnerUp] = ['und', 0]] = francAll(text, {
    minLength: MIN_CHARACTERS,
  });
  return (code !== 'und' && score - runnerUp >= MIN_LEAD && names.of(code)) || 'the language of the notes';
}
