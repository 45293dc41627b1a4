import { ARCHIVE } from '../../contract/folder-names.ts';
import { withSlashes } from '../../home/paths.ts';

export const NOTE_EXTENSIONS = ['md', 'markdown', 'mdx', 'qmd'];
const NOTE_EXTENSION = new RegExp(String.raw`\.(?:${NOTE_EXTENSIONS.join('|')})$`, 'i');
/** A textbundle is a folder that stands for one note, and gives it its name. */
const BUNDLE_TEXT = /\.textbundle\/text\.(?:md|markdown)$/i;
const ENDING = new RegExp(`${BUNDLE_TEXT.source}|${NOTE_EXTENSION.source}`, 'i');
const ATTACHMENT_EXTENSION =
  /\.(?:png|jpe?g|gif|svg|webp|avif|bmp|heic|tiff?|pdf|epub|mp[34]|m4a|wav|ogg|flac|webm|mov|mkv|canvas|base|excalidraw|drawio|csv|zip|docx?|xlsx?|pptx?)$/i;

/** The names of the note that stands for its folder. */
export const FOLDER_PAGES = ['index', '_index', 'README'];

/** What Notion adds to the name of each page that it exports. */
export const NOTION_ID = / ([\da-f]{32})$/;

export function isBundled(path: string): boolean {
  return BUNDLE_TEXT.test(path);
}

export function isNotePath(path: string): boolean {
  return NOTE_EXTENSION.test(path);
}

/** Where a note is kept once it is replaced. `suffix` tells it from others of its name. */
export function archivePathOf(path: string, suffix?: string): string {
  return `${ARCHIVE}${path}${suffix === undefined ? '' : `.${suffix}`}.txt`;
}

export function isInArchive(path: string): boolean {
  return path.startsWith(ARCHIVE);
}

export function isAttachment(path: string): boolean {
  return ATTACHMENT_EXTENSION.test(path);
}

export function withoutExtension(path: string): string {
  return path.replace(ENDING, '');
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** A note's file name without its extension. */
export function stemOf(path: string): string {
  return fileNameOf(withoutExtension(path));
}

/** The folder of a path, with its final `/`, or '' at the top. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

/** The form in which names are compared: letter case, stored accents and stray spaces make no difference. */
export function fold(name: string): string {
  // Most names are plain ASCII with single spaces, and a large folder folds millions.
  if (!/[^ -~]|^ | $| {2}/.test(name)) return name.toLowerCase();
  return name.normalize('NFC').toLowerCase().replace(/\s+/g, ' ').trim();
}

/** Looser than `fold`: `Slow cooking`, `slow-cooking` and `slow_cooking` are one name. */
export function slugOf(name: string): string {
  return fold(name).replace(/[ _-]+/g, '-');
}

/** Undoes percent escapes, and leaves alone a `%` that is just a percent sign. */
export function percentDecoded(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
}

export function byPath(a: { readonly path: string }, b: { readonly path: string }): number {
  return a.path < b.path ? -1 : Number(a.path > b.path);
}

/** Of `items`, the one at a path that the user typed. Other letter case and backslashes will do if none is exact. */
export function findTyped<Item>(
  items: readonly Item[],
  typed: readonly string[],
  pathOf: (item: Item) => string,
): Item | undefined {
  const loose = typed.map((path) => fold(withSlashes(path)));
  return (
    items.find((item) => typed.includes(pathOf(item))) ??
    items.find((item) => loose.includes(fold(pathOf(item))))
  );
}
