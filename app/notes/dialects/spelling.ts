import { posix } from 'node:path';
import { folderOf, isBundled, stemOf, withoutExtension } from '../files/paths.ts';
import type { Destination, Rules } from './rules.ts';

/** Whatever would start a link, tag, comment, formula, macro, property or emphasis. */
const SIGNS =
  /[\\`*[\]<{]|(?<![\p{L}\p{N}])[_#@^]|_(?![\p{L}\p{N}])|&(?=#?\w+;)|(?<=([%$=~(:]))\1|([%$=~])(?=\2)/gu;

/** Makes any text one line of plain words in a note. */
export function escaped(text: string): string {
  const line = text
    .toWellFormed()
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  // An escape would break a web address, and Markdown makes nothing of the signs in such a one.
  return line
    .split(/((?<=^| )https?:\/\/[\w./?=&#~+-]+(?= |$))/)
    .map((part, at) => (at % 2 === 0 ? part.replace(SIGNS, '\\$&') : part))
    .join('');
}

export function canBeWikilink(name: string): boolean {
  return !/[#|^:[\]\\`\p{Cc}]|%%|^\s|\s$/u.test(name);
}

/** By name where that is unmistakable, and otherwise by the path from the top of the vault. */
export function wikilinks({ path, isUnique }: Destination, vaultPrefix = ''): string[] {
  const [name, whole] = [stemOf(path), vaultPrefix + withoutExtension(path)];
  if (!path.endsWith('.md') || isBundled(path)) return [];
  if (isUnique || whole === name) return canBeWikilink(name) ? [`[[${name}]]`] : [];
  return canBeWikilink(whole) ? [`[[${whole}|${name}]]`] : [];
}

/** The second spelling is for where a note at the top of the folder would answer to the first. */
export function markdownLinks({ path, title }: Destination, from: string): string[] {
  const route = posix
    .relative(`/${folderOf(from)}`, `/${path}`)
    .replace(/[^\p{L}\p{N}\p{M}/._~,-]/gu, (sign) =>
      Buffer.from(sign).toString('hex').toUpperCase().replace(/../g, '%$&'),
    );
  return [route, `./${route}`].map((address) => `[${escaped(title)}](${address})`);
}

export function seeAlso(link: string, remark: string): string {
  return remark === '' ? `See also ${link}` : `See also ${link} — ${remark}`;
}

/** For an outliner, where everything is a bullet and a page's name is its title. */
export const outlineLayout: Pick<Rules, 'line' | 'layOut'> = {
  line: (link, remark) => `- ${seeAlso(link, remark)}`,
  layOut: (_title, paragraphs, links) => [...paragraphs.map((text) => `- ${text}`), ...links].join('\n'),
};
