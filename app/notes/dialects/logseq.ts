import { format } from 'date-fns/format';
import { fold, percentDecoded, stemOf } from '../files/paths.ts';
import type { NoteNaming } from '../parse/parse-note.ts';
import { ALIAS_KEYS, namesIn, valuesOf } from '../parse/properties.ts';
import { byEnding, findWith, type Finder } from './finding.ts';
import type { LogseqConfig } from './logseq-config.ts';
import { markdownRules, PATH_FINDERS, statedTitle } from './markdown.ts';
import type { Description, Rules } from './rules.ts';
import { markdownLinks, outlineLayout } from './spelling.ts';
import type { Vault } from './vault.ts';

const DEFAULT_TITLE_FORMAT = 'MMM do, yyyy';
const DEFAULT_FILE_FORMAT = 'yyyy_MM_dd';

const byPage: Finder = (name, _from, catalog) =>
  catalog.keyed(`page:${fold(name)}`)[0] ?? catalog.keyed(`alias:${fold(name)}`)[0];

/** `isShared`: Obsidian opens the same folder, so some links name files rather than pages. */
export function logseqRules(config: LogseqConfig, vault: Vault, isShared = false): Rules {
  const nameFinders = isShared ? [byPage, byEnding] : [byPage];
  return {
    ...markdownRules,
    ...outlineLayout,
    dialect: 'logseq',
    settings: JSON.stringify([{ ...config, hidden: null }, vault.prefix, isShared]),
    syntax: {
      hasBlocks: true,
      dottedTags: true,
      // Hiccup, which is code for a whole block, or a task's state and priority.
      marker: /^\[:[a-z][^]*|^(?:(?:TODO|DOING|DONE|LATER|NOW|WAITING|WAIT|CANCELL?ED) +)?(?:\[#[ABC]\] *)?/,
    },
    describe: (path, note) => describePage(vault.prefix + path, note, config),
    resolve({ kind, target }, from, catalog) {
      if (kind === 'block') return catalog.keyed(`block:${fold(target)}`).slice(0, 1);
      if (kind === 'tag') return findWith([byPage], { kind: 'name', target }, from, catalog);
      if (kind !== 'name') return findWith(PATH_FINDERS, { kind, target }, from, catalog);
      const found = findWith(nameFinders, { kind, target }, from, catalog);
      // Other apps put a label after a pipe.
      return found.length > 0
        ? found
        : findWith(nameFinders, { kind, target: target.replace(/\\?\|.*/, '') }, from, catalog);
    },
    spell: (to, from) => [`[[${to.title}]]`, ...markdownLinks(to, from)],
    place: (name) => `${vault.prefix === '' ? `${config['pages-directory'] ?? 'pages'}/` : ''}${name}.md`,
  };
}

function describePage(path: string, note: NoteNaming, config: LogseqConfig): Description {
  const stem = stemOf(path).normalize();
  const days = journalTitles(path, config);
  const slashed = config['file/name-format'] === 'triple-lowbar' ? stem : stem.replaceAll('.', '/');
  const title = days[0] ?? statedTitle(note) ?? percentDecoded(slashed.replaceAll('___', '/'));
  const aliases = valuesOf(note.properties, ALIAS_KEYS).flatMap(namesIn);
  // The legacy format cannot tell a dot from a slash without a `title::`, so `Node.js` may mean itself.
  const otherwise = statedTitle(note) === undefined ? [percentDecoded(stem), ...days] : days;
  const keys = [
    `page:${fold(title)}`,
    ...[...aliases, ...otherwise].map((alias) => `alias:${fold(alias)}`),
    ...note.blockIds.map((id) => `block:${fold(id)}`),
  ];
  return {
    title,
    names: [...new Set([title, ...aliases])],
    role: days.length > 0 ? 'dated' : fold(title) === 'contents' ? 'index' : 'note',
    keys: [...new Set(keys)],
  };
}

/** The file of a day's journal, from the top of the graph. Null if the graph's format for it is unknown here. */
export function logseqJournalPath(config: LogseqConfig, day: Date): string | null {
  try {
    const name = format(day, config['journal/file-name-format'] ?? DEFAULT_FILE_FORMAT);
    return `${config['journals-directory'] ?? 'journals'}/${name}.md`;
  } catch {
    return null;
  }
}

/** A journal's title in the graph's format, and in the default one that older links still use. */
function journalTitles(path: string, config: LogseqConfig): string[] {
  if (!path.startsWith(`${config['journals-directory'] ?? 'journals'}/`)) return [];
  const day = dayOf(stemOf(path), config['journal/file-name-format']) ?? dayOf(stemOf(path), null);
  if (!day) return [];
  const own = config['journal/page-title-format'] ?? config['date-formatter'] ?? DEFAULT_TITLE_FORMAT;
  return [own, DEFAULT_TITLE_FORMAT, 'yyyy-MM-dd'].flatMap((pattern) => {
    try {
      return format(day, pattern);
    } catch {
      return [];
    }
  });
}

function dayOf(stem: string, pattern: string | null | undefined): Date | undefined {
  const order: string[] = (pattern ?? DEFAULT_FILE_FORMAT).match(/yyyy|MM|dd/g) ?? [];
  const digits = new RegExp(`^${order.map((part) => `(?<${part}>\\d{${part.length}})`).join('\\D?')}(?!\\d)`);
  const { yyyy, MM, dd } = (new Set(order).size === order.length && digits.exec(stem)?.groups) || {};
  return yyyy && MM && dd ? new Date(Number(yyyy), Number(MM) - 1, Number(dd)) : undefined;
}
