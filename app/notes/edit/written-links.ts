import { posix } from 'node:path';
import { markdownLinks } from '../dialects/spelling.ts';
import { fileNameOf, folderOf, percentDecoded, stemOf, withoutExtension } from '../files/paths.ts';
import { barePathsIn } from '../parse/bare-paths.ts';
import type { Pointer } from '../parse/parsed.ts';

// Passages hold a reader's words, with no way back to the file. This finds links in the Markdown itself, to mend them.

export interface WrittenLink extends Pointer {
  /** Where `written` starts in the text. */
  readonly at: number;
  readonly written: string;
  /** What a reader sees of it. */
  readonly label: string;
}

const UNREAD = /^[ \t>]*(`{3,}|~{3,})[^]*?(?:^[ \t>]*\1|$(?![^]))|<!--[^]*?-->/gm;
const CODE = /`[^`\r\n]*`/g;
const WIKILINK = /\[\[(?<name>[^[\]|#\r\n]+?)(?:#[^[\]|\r\n]*)?(?:\\?\|(?<alias>[^[\]\r\n]*))?\]\]/;
const MARKDOWN_LINK =
  /\[(?<label>(?:[^[\]\r\n]|\[[^[\]\r\n]*\]){0,500})\]\(<?(?<address>(?:[^()<>#"\r\n]|\([^()\r\n]*\)){0,500}?)(?:#[^()\s>]*)?>?(?: +"[^"\r\n]*")?\)/;
const LINK = new RegExp(`${WIKILINK.source}|${MARKDOWN_LINK.source}`, 'dg');

const blank = (stretch: string): string => stretch.replace(/[^\r\n]/g, ' ');

/** The links of a note and the files that it names, in order. None in a fence or a comment. */
export function linksWrittenIn(text: string): WrittenLink[] {
  const open = text.replace(UNREAD, blank);
  const withoutCode = open.replace(CODE, blank);
  const links = Array.from(open.matchAll(LINK)).flatMap(({ 0: written, index: at, groups = {} }) => {
    const { name, alias, label, address = '' } = groups;
    if (withoutCode[at] !== '[' || (name === undefined && /^(?:[a-z][\w+.-]*:|$)/i.test(address))) return [];
    const pointer: Pointer =
      name === undefined ? { kind: 'path', target: address } : { kind: 'name', target: name.trim() };
    return { ...pointer, at, written, label: label ?? alias ?? pointer.target };
  });
  const named = barePathsIn(open.replace(LINK, blank).replace(/[`*]/g, ' '), true).map(
    ({ start, end, path }) => ({
      kind: 'file' as const,
      target: path,
      at: start,
      written: text.slice(start, end),
      label: path,
    }),
  );
  return [...links, ...named].sort((a, b) => a.at - b.at);
}

/** A link of the note at `from`, written the same way but leading to `path`. A label that is the file's name follows. */
export function redirected(
  { kind, target, written, label }: WrittenLink,
  from: string,
  path: string,
): string {
  if (kind === 'name') {
    const name = target.includes('/') ? withoutExtension(path) : stemOf(path);
    return written.replace(target, () => name);
  }
  if (kind === 'file') return target.includes('/') ? path : posix.relative(`/${folderOf(from)}`, `/${path}`);
  const old = percentDecoded(target);
  const words = label.replaceAll(/[`*]/g, '');
  const renamed = new Map([
    [stemOf(old), stemOf(path)],
    [old, path],
    [fileNameOf(old), fileNameOf(path)],
  ]).get(words);
  const [link = ''] = markdownLinks({ path, title: '' }, from);
  return `[${renamed === undefined ? label : label.replace(words, () => renamed)}]${link.slice('[]'.length)}`;
}
