export function languageOf(text: string): string {
  return text === '' ? 'English' : 'the language of the notes';
}
