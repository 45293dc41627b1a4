import { basename } from 'node:path';
import { slugOf, stemOf, withoutExtension } from '../files/paths.ts';
import { describeAs, markdownRules, statedTitle } from './markdown.ts';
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

export function wikiRules(paths: readonly string[]): Rules {
  // GitHub knows a page by its name alone. GitLab, whose first page is `home`, needs its path.
  const isFlat = paths.includes('Home.md');
  return {
    ...markdownRules,
    dialect: 'wiki',
    syntax: { labelFirst: true },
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
