import { posix } from 'node:path';
import { formulasIn } from '../../contract/formulas.ts';
import { folderOf, isBundled, stemOf, withoutExtension } from '../files/paths.ts';
import type { Destination, Rules } from './rules.ts';

/** Whatever would start a link, tag, comment, formula, macro, property or emphasis. */
const SIGNS =
  /[\\`*[\]<{]|(?<![\p{L}\p{N}])[_#@^]|_(?![\p{L}\p{N}])|&(?=#?\w+;)|(?<=([%$=~(:]))\1|([%$=~])(?=\2)/gu;

/** An escape would break a web address, and Markdown makes nothing of the signs in such a one. */
const ADDRESS = /(?<=^| )https?:\/\/[\w./?=&#~+-]+(?= |$)/;
/** Not an embed, and with nothing in it that could open code, a comment, a formula or a property. */
const WIKILINK = /(?<!!)(?:(?<=^| )#)?\[\[(?:(?!%%|::)[^[\]\\`<{$]){1,200}\]\](?!\()/;
const TAG = /(?<=^|[ (])#[\p{L}\p{N}\p{Extended_Pictographic}][\p{L}\p{N}\p{M}_/-]*/u;
const KEPT_OF_ANY = new RegExp(`(${ADDRESS.source})`);
const KEPT_OF_TYPED = new RegExp(`(${[ADDRESS, WIKILINK, TAG].map(({ source }) => source).join('|')})`, 'u');

function oneLine(text: string): string {
  return text
    .toWellFormed()
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

function escapedBut(kept: RegExp, line: string): string {
  return line
    .split(kept)
    .map((part, at) => (at % 2 === 0 ? part.replace(SIGNS, '\\$&') : part))
    .join('');
}

/** Makes any text one line of plain words in a note. */
export function escaped(text: string): string {
  return escapedBut(KEPT_OF_ANY, oneLine(text));
}

/** `escaped`, for what the user typed: their wikilinks and tags stay what they are. */
export function typedLine(text: string): string {
  return escapedBut(KEPT_OF_TYPED, oneLine(text));
}

/** What an app that knows no formulas would take for markup. */
const MARKUP_IN_TEX = /<[a-z/!%]|\[\[|\]\(|%%|`|-->|\s#/i;

/** `escaped`, for a passage: an escape inside a formula would change it. */
export function escapedButFormulas(text: string): string {
  const line = oneLine(text);
  let [result, copied] = ['', 0];
  for (const { start, end } of formulasIn(line).filter(({ tex }) => !MARKUP_IN_TEX.test(tex))) {
    result += escapedBut(KEPT_OF_ANY, line.slice(copied, start)) + line.slice(start, end);
    copied = end;
  }
  return result + escapedBut(KEPT_OF_ANY, line.slice(copied));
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
export function markdownLinks({ path, title }: Pick<Destination, 'path' | 'title'>, from: string): string[] {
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
  layOut: (_title, paragraphs) => paragraphs.map((text) => `- ${text}`).join('\n'),
};
