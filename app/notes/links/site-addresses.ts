import { posix } from 'node:path';
import {
  FOLDER_PAGES,
  folderOf,
  isAttachment,
  percentDecoded,
  slugOf,
  stemOf,
  withoutExtension,
} from '../files/paths.ts';
import type { NoteNaming } from '../parse/parse-note.ts';
import { valuesOf } from '../parse/properties.ts';
import { MAX_COMPARED, type Catalog } from './catalog.ts';

// A generated site links to a note by the address of its page: `/notes/rye/`, `../rye/` or `rye.html`.

/** These hold names and other sites' addresses as well. */
const OTHER_ADDRESS_KEYS = ['url', 'aliases', 'redirect_from'];
const POST = /^(\d{4})-\d\d-\d\d-(\D.*)/;
const POSTS_FOLDER = /\/(?:_?posts?|blog)\//;
/** Folders that generators keep pages in, and leave out of addresses. The last are languages. */
const UNSEEN_FOLDER = /^(?:content|docs|src|source|site|pages|_.*|[a-z]{2}(?:-[a-z]{2})?)$/;
/** Pages that list others, and may have a note's name. */
const LISTING = /^(?:tags?|categor(?:y|ies)|authors?|series|topics?)$/;

/** An address or a note's path, as the parts by which the two are compared. */
function partsOf(address: string): string[] {
  const parts = withoutExtension(address.replace(/\.html?$/, ''))
    .split('/')
    .filter((part) => part !== '');
  return FOLDER_PAGES.includes(parts.at(-1) ?? '') ? parts.slice(0, -1) : parts;
}

/** Jekyll publishes the folder `_notes` as `notes`. */
const comparable = (part: string): string => slugOf(part.replace(/^_/, ''));
const keyOf = (parts: readonly string[]): string => `address:${parts.map(comparable).join('/')}`;

/** The keys of a note whose address is not its path. */
export function addressKeys(path: string, { properties }: NoteNaming): string[] {
  const stated = [
    ...valuesOf(properties, ['permalink']),
    ...valuesOf(properties, OTHER_ADDRESS_KEYS).filter((value) => /^\/(?!\/)|^[\w/-]+\/$/.test(value)),
  ];
  const slug = valuesOf(properties, ['slug'])[0] ?? POST.exec(partsOf(path).at(-1) ?? '')?.[2];
  return [
    ...stated.map((address) => keyOf(partsOf(address))),
    ...(slug === undefined
      ? []
      : [slug.startsWith('/') ? keyOf(partsOf(slug)) : `page-slug:${comparable(slug)}`]),
  ];
}

/**
 * The notes that an address may mean. `above` are the names of the folder that is being read and of those above it,
 * with which an address may start.
 */
export function notesAtAddress(
  typed: string,
  from: string,
  catalog: Catalog,
  above: readonly string[],
): readonly string[] {
  const address = percentDecoded(typed.replace(/[?#].*/, '')).normalize();
  if (address === '' || isAttachment(address)) return [];
  if (address.startsWith('/')) return notesAt(partsOf(address), catalog, above);
  if (address !== withoutExtension(address)) return [];
  // A page is published as a folder of its own, so its first `../` leads only to its neighbours.
  const isFolderPage = FOLDER_PAGES.includes(stemOf(from));
  const routes = address.startsWith('../') && !isFolderPage ? [address.slice(3), address] : [address];
  const found = routes
    .map((route) => posix.join(folderOf(from), route))
    .map((path) => (path.startsWith('..') ? [] : notesAt(partsOf(path), catalog, [])));
  return found.find((paths) => paths.length > 0) ?? [];
}

function notesAt(parts: readonly string[], catalog: Catalog, above: readonly string[]): readonly string[] {
  const stated = catalog.keyed(keyOf(parts));
  const name = parts.at(-1);
  if (stated.length > 0 || name === undefined) return stated;

  const folders = parts.slice(0, -1);
  const year = folders.find((part) => /^(?:19|20)\d\d$/.test(part));
  const isPlaced = (path: string): boolean => {
    const own = partsOf(path).slice(0, -1);
    const whole = [...above, ...own].map(comparable);
    const leadsHere = folders.every((part, at) => comparable(part) === whole.at(at - folders.length));
    return (
      leadsHere &&
      own.slice(0, Math.max(0, own.length - folders.length)).every((part) => UNSEEN_FOLDER.test(part))
    );
  };
  // A post's address follows a pattern of the site's choosing, and only its last part is sure.
  const isPost = (path: string): boolean => {
    const written = POST.exec(partsOf(path).at(-1) ?? '')?.[1];
    if (folders.some((part) => LISTING.test(part))) return false;
    const isAmongPosts = POSTS_FOLDER.test(`/${above.at(-1)}/${path}`);
    if (written === undefined) return year !== undefined && isAmongPosts;
    return year === undefined ? isAmongPosts : year === written;
  };

  const names = new Set([name, name.replaceAll('-', ' ')]);
  const files = [...names].flatMap((each) => [each, ...FOLDER_PAGES.map((page) => `${each}/${page}`)]);
  const named = files.flatMap((file) => catalog.endingIn(file).slice(0, MAX_COMPARED));
  const namesakes = [
    ...new Set([...named, ...catalog.keyed(`page-slug:${comparable(name)}`).slice(0, MAX_COMPARED)]),
  ];
  const placed = namesakes.filter(isPlaced);
  return placed.length > 0 ? placed : namesakes.filter(isPost);
}
