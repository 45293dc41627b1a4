const FOOTER = /^\[\/\/begin\]: # .*\n(?:\[(?!\/\/).*\n)*\[\/\/end\]: # .*/gm;

/**
 * Foam ends a note with a definition for each of its wikilinks. Markdown takes them for prose where no blank line
 * comes first, or where a file's name has a space. Lines keep their numbers.
 */
export function withoutFoamFooter(body: string): string {
  return body.replace(FOOTER, (footer) => footer.replace(/.+/g, ''));
}
