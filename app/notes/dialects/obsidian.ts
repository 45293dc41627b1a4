import { join } from 'node:path';
import { z } from 'zod';
import { LullError } from '../../contract/errors.ts';
import { fold, folderOf, stemOf, withoutExtension } from '../files/paths.ts';
import { besideNote, byEnding, findWith, fromTop } from './finding.ts';
import { byAlias, byId, describeAs, markdownRules } from './markdown.ts';
import type { Rules } from './rules.ts';
import { markdownLinks, wikilinks } from './spelling.ts';
import { OBSIDIAN_FOLDER } from './vault-signs.ts';
import { readExclusionFile, type Filter, type ReadSettings, type Vault } from './vault.ts';

const appSchema = z.object({
  userIgnoreFilters: z.array(z.string()).nullish(),
  useMarkdownLinks: z.boolean().optional().catch(undefined),
  newFileLocation: z.string().optional().catch(undefined),
  newFileFolderPath: z.string().optional().catch(undefined),
});
type AppSettings = z.infer<typeof appSchema>;

const optionalText = z.string().optional().catch(undefined);
const settingsSchema = z.object({
  folder: optionalText,
  template: optionalText,
  templates_folder: optionalText,
});

interface ObsidianSettings {
  readonly vault: Vault;
  readonly usesMarkdownLinks: boolean;
  /** The folder for a new note that was drawn from `source`, with its final `/`. */
  readonly newNoteFolder: (source: string) => string;
  readonly isTemplate: (path: string) => boolean;
}

export function obsidianSettings(vault: Vault, read: ReadSettings): ObsidianSettings {
  const file = (name: string): z.infer<typeof settingsSchema> =>
    read(vault, `${OBSIDIAN_FOLDER}/${name}.json`, (text) => settingsSchema.parse(JSON.parse(text))) ?? {};
  const templates = [
    file('templates').folder,
    file('plugins/templater-obsidian/data').templates_folder,
    file('daily-notes').template,
    file('zk-prefixer').template,
  ]
    .map((place) => fold(withoutExtension(place ?? '')).replace(/^\/|\/$/g, ''))
    .filter((place) => place !== '');
  const { useMarkdownLinks = false, newFileLocation, newFileFolderPath = '' } = appSettings(vault.top);
  const chosen = `${newFileFolderPath}/`.replace(/^\/+|\/(?=\/)/g, '');
  const isInReach =
    newFileLocation === 'folder' && chosen.startsWith(vault.prefix) && !/(?:^|[\\/])\./.test(chosen);
  return {
    vault,
    usesMarkdownLinks: useMarkdownLinks,
    newNoteFolder: (source) =>
      newFileLocation === 'current' ? folderOf(source) : isInReach ? chosen.slice(vault.prefix.length) : '',
    isTemplate: (path) =>
      templates.some((place) => `${fold(vault.prefix + withoutExtension(path))}/`.startsWith(`${place}/`)),
  };
}

function appSettings(top: string): AppSettings {
  return readExclusionFile(join(top, OBSIDIAN_FOLDER, 'app.json'), parseAppSettings) ?? {};
}

function parseAppSettings(text: string): AppSettings {
  try {
    return appSchema.parse(JSON.parse(text));
  } catch (error) {
    throw new LullError(
      error instanceof SyntaxError ? 'it is not valid JSON' : 'its userIgnoreFilters is not a list of paths',
    );
  }
}

/** The Excluded files of the vault at `top`. Throws if they cannot be read. */
export function obsidianFilters(top: string): Filter[] {
  return (appSettings(top).userIgnoreFilters ?? []).filter((filter) => filter.trim() !== '').map(filterOf);
}

/** An entry of Excluded files is the start of a path, or a regular expression between slashes. */
function filterOf(filter: string): Filter {
  try {
    const pattern = /^\/.+\/$/.test(filter) && new RegExp(filter.slice(1, -1), 'i');
    if (pattern) return (path) => pattern.test(path.normalize());
  } catch {
    // What is not a regular expression can still be a path.
  }
  const start = fold(filter).replace(/^\//, '');
  return (path) => fold(path).startsWith(start);
}

export function obsidianRules({ vault, usesMarkdownLinks, newNoteFolder }: ObsidianSettings): Rules {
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
    place: (name, source) => `${newNoteFolder(source)}${name}.md`,
    spell: (to, from) => [
      // Read from a subfolder, a name may have a namesake that is out of sight.
      ...(usesMarkdownLinks
        ? []
        : wikilinks({ ...to, isUnique: to.isUnique && !vault.prefix }, vault.prefix)),
      ...markdownLinks(to, from),
    ],
  };
}
