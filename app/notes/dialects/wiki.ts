import { basename } from 'node:path';
import { fold, slugOf, stemOf, withoutExtension } from '../files/paths.ts';
import { findWith } from './finding.ts';
import { bySlug, describeAs, markdownRules, PATH_FINDERS, statedTitle } from './markdown.ts';
import type { Rules } from './rules.ts';
import { canBeWikilink, markdownLinks } from './spelling.ts';

const HOME = /^home\.md$/i;
const FRAME = /^_(?:sidebar|footer|header)\.md$/i;
const PIPED_LINK = /\[\[([^[\]|\\\n]+)\\?\|([^[\]|#\n]+)/g;

/** Whether a folder is a wiki of GitHub, GitLab or Gollum. `samples` are the texts of some of its notes. */
export function isWiki(root: string, paths: readonly string[], samples: readonly string[]): boolean {
  const hasHome = paths.some((path) => HOME.test(path));
  if (basename(root).endsWith('.wiki') || (hasHome && paths.some((path) => FRAME.test(path)))) return true;
  // In a part of a folder, a label could be the name of a note by chance.
  const isWhole = samples.length >= paths.length;
  const links = hasHome || isWhole ? samples.flatMap((text) => [...text.matchAll(PIPED_LINK)]) : [];
  if (links.length === 0) return false;
  const pages = new Set(paths.map((path) => slugOf(stemOf(path))));
  const namePages = (side: 1 | 2): number =>
    links.filter((link) => pages.has(slugOf(stemOf(link[side] ?? '').replace(/#.*/, '')))).length;
  return namePages(2) > 2 * namePages(1) && namePages(2) * 2 > links.length && (isWhole || links.length > 1);
}

/** In a page's address too, a space is as good as a hyphen. */
const PAGE_FINDERS = [...PATH_FINDERS, bySlug];
const PAGE_ADDRESS = /^https?:\/\/git(?:hub|lab)\.[^?#]+?\/([^/?#]+)\/(?:wiki|(?:-\/)?wikis)\/([^?#]+)/;

export function wikiRules(root: string, paths: readonly string[]): Rules {
  // Git names the clone after its project. Other projects' wikis have pages of the same names.
  const project = /^(.+)\.wiki$/.exec(fold(basename(root)))?.[1];
  const ownPageAt = (url: string): string | undefined => {
    const [, repository = '', page] = PAGE_ADDRESS.exec(url) ?? [];
    return fold(repository) === project ? page : undefined;
  };
  // GitHub knows a page by its name alone. GitLab, whose first page is `home`, needs its path.
  const isFlat = paths.includes('Home.md');
  return {
    ...markdownRules,
    dialect: 'wiki',
    settings: project,
    syntax: { labelFirst: true, hasSpacedPages: true },
    mayBeNote: (url) => ownPageAt(url) !== undefined,
    resolve(pointer, from, catalog) {
      if (pointer.kind === 'name') return markdownRules.resolve(pointer, from, catalog);
      const page = pointer.kind === 'url' ? ownPageAt(pointer.target) : undefined;
      return findWith(
        PAGE_FINDERS,
        page === undefined ? pointer : { kind: 'path', target: page },
        from,
        catalog,
      );
    },
    describe(path, note) {
      const name = stemOf(path).replaceAll('-', ' ');
      const described = describeAs(path, note, statedTitle(note) ?? note.heading ?? name, name);
      return FRAME.test(path) ? { ...described, role: 'index' } : described;
    },
    spell(to, from) {
      const page = isFlat && to.isUnique ? stemOf(to.path) : withoutExtension(to.path);
      const label = to.title !== page && canBeWikilink(to.title) ? `${to.title}|` : '';
      return [...(canBeWikilink(page) ? [`[[${label}${page}]]`] : []), ...markdownLinks(to, from)];
    },
    place: (name) => `${name.replaceAll(' ', '-')}.md`,
  };
}
