/** At most `maxCharacters` of a text, ending with a sentence or at least a word where one ends late enough. */
export function clip(text: string, maxCharacters: number): string {
  if (text.length <= maxCharacters) return text;
  const head = text.slice(0, maxCharacters).replace(/[\uD800-\uDBFF]$/, '');
  const ends = [/^[^]*(?:[.!?](?=\s)|[。！？])/, /^[^]*(?=\s)/].map((end) => end.exec(head)?.[0] ?? '');
  return ends.find((end) => end.length > maxCharacters / 2) ?? head;
}
