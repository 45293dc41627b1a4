import { z } from 'zod';
import { fold, stemOf, withoutExtension } from '../names.ts';
import { besideNote, byEnding, findWith, fromTop } from './finding.ts';
import { byAlias, byId, describeAs, markdownRules } from './markdown.ts';
import type { Rules } from './rules.ts';
import { markdownLinks, wikilinks } from './spelling.ts';
import type { ReadSettings, Vault } from './vault.ts';

const optionalText = z.string().optional().catch(undefined);
const settingsSchema = z.object({
  userIgnoreFilters: z.array(z.string()).nullish(),
  useMarkdownLinks: z.boolean().optional().catch(undefined),
  folder: optionalText,
  template: optionalText,
  templates_folder: optionalText,
});

export interface ObsidianSettings {
  readonly vault: Vault;
  readonly usesMarkdownLinks: boolean;
  readonly isTemplate: (path: string) => boolean;
  readonly excludes: (path: string) => boolean;
}

export function obsidianSettings(vault: Vault, read: ReadSettings): ObsidianSettings {
  const file = (name: string): z.infer<typeof settingsSchema> =>
    read(vault, `.obsidian/${name}.json`, (text) => settingsSchema.parse(JSON.parse(text))) ?? {};
  const app = file('app');
  const filters = (app.userIgnoreFilters ?? []).filter((filter) => filter.trim() !== '').map(filterOf);
  const templates = [
    file('templates').folder,
    file('plugins/templater-obsidian/data').templates_folder,
    file('daily-notes').template,
    file('zk-prefixer').template,
  ]
    .map((place) => fold(withoutExtension(place ?? '')).replace(/^\/|\/$/g, ''))
    .filter((place) => place !== '');
  return {
    vault,
    usesMarkdownLinks: app.useMarkdownLinks ?? false,
    isTemplate: (path) =>
      templates.some((place) => `${fold(vault.prefix + withoutExtension(path))}/`.startsWith(`${place}/`)),
    excludes: (path) => filters.some((matches) => matches(vault.prefix + path)),
  };
}

/** An entry of Excluded files is the start of a path, or a regular expression between slashes. */
function filterOf(filter: string): (path: string) => boolean {
  try {
    const pattern = /^\/.+\/$/.test(filter) && new RegExp(filter.slice(1, -1), 'i');
    if (pattern) return (path) => pattern.test(path.normalize());
  } catch {
    // What is not a regular expression can still be a path.
  }
  const start = fold(filter).replace(/^\//, '');
  return (path) => fold(path).startsWith(start);
}

export function obsidianRules({ vault, usesMarkdownLinks }: ObsidianSettings): Rules {
  // Obsidian itself follows no bare alias or id, but whoever typed one meant that note.
  const nameFinders = [fromTop(vault.prefix), besideNote, byEnding, byAlias, byId];
  const pathFinders = [besideNote, fromTop(vault.prefix), byEnding];
  return {
    ...markdownRules,
    dialect: 'obsidian',
    settings: vault.prefix,
    describe: (path, note) => describeAs(path, note, stemOf(path)),
    resolve: (pointer, from, catalog) =>
      findWith(pointer.kind === 'name' ? nameFinders : pathFinders, pointer, from, catalog),
    spell: (to, from) => [
      // Read from a subfolder, a name may have a namesake that is out of sight.
      ...(usesMarkdownLinks
        ? []
        : wikilinks({ ...to, isUnique: to.isUnique && !vault.prefix }, vault.prefix)),
      ...markdownLinks(to, from),
    ],
  };
}
