// The people and things that examples are about. Two passages that both have Alice write to Bob share only a custom.

const PEOPLE = 'alice|bob|carol|charlie|eve|mallory';
const PLACEHOLDER = new RegExp(`^(?:${PEOPLE}|foo|foobar|baz|qux|lorem|ipsum)$`);
const PERSON = new RegExp(`\\b(?:${PEOPLE})\\b`, 'gi');

/** Of a word in lower case. */
export function isPlaceholder(word: string): boolean {
  return PLACEHOLDER.test(word);
}

/** A sentence model takes a shared name for a shared subject, so it is not shown these. */
export function withoutPlaceholders(text: string): string {
  return text.replace(PERSON, 'someone');
}
