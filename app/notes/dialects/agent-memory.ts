import { fileNameOf, slugOf, stemOf } from '../files/paths.ts';
import { valuesOf } from '../parse/properties.ts';
import { describeAs, markdownRules, statedTitle } from './markdown.ts';
import type { Rules } from './rules.ts';
import { canBeWikilink, markdownLinks, wikilinks } from './spelling.ts';

export const MEMORY_TYPE_PREFIX = /^(?:user|feedback|project|reference)[_-]/;
/** A path into the memory that names no other project, wherever the folder lies. */
const IN_OWN_MEMORY = /^(?:\.?\/|(?:~\/)?\.claude\/(?:(?:projects\/)?\.{3}\/)?)?memory\/(.+)/;
const OPENCLAW_INSTRUCTIONS = /^(?:AGENTS|SOUL|USER|IDENTITY|TOOLS|HEARTBEAT|BOOT|BOOTSTRAP)\.md$|^skills\//;

export const claudeMemoryRules: Rules = {
  ...markdownRules,
  dialect: 'claude-memory',
  syntax: { linksByFileName: true },
  describe(path, note) {
    const stem = stemOf(path);
    const described = describeAs(path, note, valuesOf(note.properties, ['name'])[0] ?? note.heading ?? stem);
    const unprefixed = `slug:${slugOf(stem.replace(MEMORY_TYPE_PREFIX, ''))}`;
    return { ...described, keys: [...new Set([...described.keys, unprefixed])] };
  },
  resolve(pointer, from, catalog) {
    const inMemory = pointer.kind === 'file' ? IN_OWN_MEMORY.exec(pointer.target)?.[1] : undefined;
    return inMemory === undefined ? markdownRules.resolve(pointer, from, catalog) : catalog.at(inMemory);
  },
  protects: (path) => (fileNameOf(path) === 'MEMORY.md' ? 'only its start is ever loaded' : undefined),
};

export const openClawRules: Rules = {
  ...markdownRules,
  dialect: 'openclaw',
  syntax: { linksByFileName: true },
  ignores(path) {
    if (path === 'dreams.md') return 'another tool’s dream log';
    return OPENCLAW_INSTRUCTIONS.test(path) ? 'instructions to the agent' : undefined;
  },
  describe(path, note) {
    const described = markdownRules.describe(path, note);
    // Here MEMORY.md holds the facts themselves, and a daily log may have a slug after its date.
    if (path === 'MEMORY.md') return { ...described, role: 'note' };
    return /^\d{4}-\d\d-\d\d/.test(stemOf(path)) ? { ...described, role: 'dated' } : described;
  },
};

export const basicMemoryRules: Rules = {
  ...markdownRules,
  dialect: 'basic-memory',
  // An observation's category.
  syntax: { linksByFileName: true, marker: /^\[[\w -]+\] (?!\()/ },
  describe: (path, note) => describeAs(path, note, statedTitle(note) ?? stemOf(path)),
  resolve: ({ kind, target }, from, catalog) =>
    markdownRules.resolve({ kind, target: target.replace(/^memory:\/\//, '') }, from, catalog),
  spell: (to, from) => [
    ...(canBeWikilink(to.title) && to.isUnique ? [`[[${to.title}]]`] : []),
    ...wikilinks(to).map((link) => link.replace(/\|.*/, ']]')),
    ...markdownLinks(to, from),
  ],
  line: (link, remark) => `- relates_to ${link}${remark === '' ? '' : ` (${remark})`}`,
};
