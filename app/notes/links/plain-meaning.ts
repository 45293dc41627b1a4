import { posix } from 'node:path';
import { withSlashes } from '../../home/paths.ts';
import type { Rules } from '../dialects/rules.ts';
import type { Site } from '../dialects/site.ts';
import { fold, folderOf, percentDecoded, slugOf } from '../files/paths.ts';
import type { NoteNaming } from '../parse/parse-note.ts';
import type { Pointer } from '../parse/parsed.ts';
import { valuesOf } from '../parse/properties.ts';
import { MAX_COMPARED, packHeadings, type Catalog } from './catalog.ts';
import { addressKeys, notesAtAddress } from './site-addresses.ts';

/** An agent writes paths as they are on its own machine, whence the folder may have been copied. */
const AGENT_WORKSPACE = /^.*\/\.openclaw\/workspace[^/]*\//;
const CITATION_KEYS = ['citekey', 'cite-key', 'cite_key', 'citationkey', 'citation-key', 'citation_key'];

/**
 * Adds what holds in every dialect: where its own rules find nothing, a target that plainly names exactly one note
 * is a link to it.
 */
export function withPlainMeaning(rules: Rules, root: string, site: Site | undefined): Rules {
  const above = withSlashes(root).split('/');
  const { host = '', basePath = '' } = site ?? {};
  const ownAddress = (url: string): string | undefined => {
    const parsed = host !== '' && url.includes(host) ? URL.parse(url) : null;
    const isOwn = parsed?.host.replace(/^www\./, '') === host && parsed.pathname.startsWith(`${basePath}/`);
    return isOwn ? parsed.pathname : undefined;
  };
  // Where a slash parts a namespace from a page, it starts no heading.
  const linksToHeadings = !rules.syntax.hasBlocks && !rules.syntax.labelFirst;

  function candidates({ kind, target }: Pointer, from: string, catalog: Catalog): readonly string[] {
    switch (kind) {
      case 'url':
      case 'path': {
        const address = kind === 'url' ? (ownAddress(target) ?? '') : target;
        const withinSite = address.startsWith(`${basePath}/`) ? address.slice(basePath.length) : address;
        return notesAtAddress(withinSite, from, catalog, above);
      }
      case 'file':
        return notesInFile(percentDecoded(target).replace(AGENT_WORKSPACE, '/'), from, catalog, above);
      case 'citation':
        return notesCited(target, catalog);
      case 'name':
        if (target.includes('[[')) return catalog.endingIn(target.replace(/\[\[|\]\]/g, ''));
        return linksToHeadings && target.includes('/') ? notesWithHeading(target, catalog) : [];
      default:
        return [];
    }
  }

  return {
    ...rules,
    settings: `${rules.settings ?? ''}${host}${basePath}`,
    mayBeNote: (url) => rules.mayBeNote?.(url) === true || ownAddress(url) !== undefined,
    describe(path, note) {
      const described = rules.describe(path, note);
      return {
        ...described,
        keys: [...new Set([...described.keys, ...addressKeys(path, note), ...citationKeys(note)])],
        headings: linksToHeadings ? packHeadings(note.headings) : undefined,
      };
    },
    resolve(pointer, from, catalog) {
      const found = rules.resolve(pointer, from, catalog);
      if (found.length > 0) return found;
      const meant = candidates(pointer, from, catalog);
      return meant.length === 1 ? meant : [];
    },
  };
}

function firstFound(...lists: (readonly string[])[]): readonly string[] {
  return lists.find((paths) => paths.length > 0) ?? [];
}

/** A path in running text starts beside the note, at the top of the folder, or anywhere above it. */
function notesInFile(
  path: string,
  from: string,
  catalog: Catalog,
  above: readonly string[],
): readonly string[] {
  const parts = path.replace(/^~?\//, '').split('/');
  const outside = parts.findLastIndex((_, last) =>
    `/${above.join('/')}`.endsWith(`/${parts.slice(0, last + 1).join('/')}`),
  );
  const fromAbove = outside < 0 ? [] : catalog.at(parts.slice(outside + 1).join('/'));
  if (/^~?\//.test(path)) return firstFound(fromAbove, catalog.at(path.slice(1)));
  return firstFound(
    catalog.at(posix.join(folderOf(from), path)),
    catalog.at(path),
    fromAbove,
    catalog.endingIn(path),
  );
}

function citationKeys({ properties }: NoteNaming): string[] {
  return valuesOf(properties, CITATION_KEYS).map((key) => `citation:${fold(key.replace(/^@/, ''))}`);
}

function notesCited(key: string, catalog: Catalog): readonly string[] {
  return firstFound(
    catalog.endingIn(`@${key}`),
    catalog.keyed(`citation:${fold(key)}`),
    catalog.keyed(`alias:@${fold(key)}`),
    catalog.endingIn(key),
  );
}

/** Bear's `[[Note/Heading]]`. A slash that is part of either has a backslash before it. */
function notesWithHeading(target: string, catalog: Catalog): readonly string[] {
  const [name = '', ...rest] = target.split(/(?<!\\)\//).map((part) => part.replaceAll('\\/', '/'));
  const named = firstFound(catalog.endingIn(name), catalog.keyed(`slug:${slugOf(name)}`));
  if (rest.length === 0 || named.length > MAX_COMPARED) return named;
  return named.filter((path) => catalog.hasHeading(path, rest.join('/')));
}
