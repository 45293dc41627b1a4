/** Whatever could start markup, a link, a tag, a mention or a property in some note app. */
const MARKUP =
  /[\\`*[\]<>#|~^$%{}@=&]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=\()\(|:(?=\/\/)|(?<=:):|(?<=www)\./giu;

/** Text from a note or a model, as one line of Markdown that reads the same and does nothing. */
export function inert(text: string): string {
  return text.replace(/\s+/g, ' ').trim().replace(MARKUP, '\\$&');
}
