import { basename, dirname, isAbsolute, relative } from 'node:path';
import picomatch from 'picomatch';
import { projectName } from '../contract/folder-names.ts';
import { expandPath, isWithin, realPathOf, withSlashes } from '../home/paths.ts';
import { fold, NOTE_EXTENSIONS } from './files/paths.ts';

/** All that the user has told Lull to leave out. */
export interface Exclusions {
  readonly globs: readonly string[];
  readonly tags: readonly string[];
  /** The full paths of the notes and subfolders on the "never" list. */
  readonly never: readonly string[];
}

/** From each symbolic link in a folder to its real path. */
export type Links = ReadonlyMap<string, string>;

/** Gives the reason, if any, for which a path in `root` is excluded. It needs no file. */
export function pathExclusion(
  root: string,
  { globs, never }: Exclusions,
  links: Links = new Map(),
): (path: string) => string | undefined {
  const matches = matchesGlobsIn(root, globs, links);
  const places = never.flatMap((place) => {
    if (isWithin(place, root)) return [''];
    return isWithin(root, place) ? [`${withSlashes(relative(root, place))}/`] : [];
  });
  return (path) => {
    if (matches(path)) return 'matches an excluded pattern';
    return places.some((place) => `${path}/`.startsWith(place)) ? 'you chose never to see it' : undefined;
  };
}

/** A glob starts at the top of the notes. Someone may also paste a full path, by any route that leads there. */
export function matchesGlobsIn(
  root: string,
  globs: readonly string[],
  links: Links,
): (path: string) => boolean {
  const expanded = globs.map(expandPath);
  const fromTop = withProjectFolder(root, matchesGlobs(expanded));
  // `/home` and `/private` mean subfolders of the notes, whatever the notes themselves lie in.
  const full = expanded.filter((glob) => isAbsolute(glob) && /^.[^\\/]*[\\/]+[^*\\/]/.test(glob));
  if (full.length === 0) return fromTop;

  const fromDisk = matchesGlobs([...full, ...full.map(realPathOf)].map((glob) => `/${glob}`));
  const isOnDisk = (file: string): boolean => fromDisk(withSlashes(file).replace(/^\/+/, ''));
  const behindLinks = (path: string): string[] =>
    [...links].flatMap(([link, real]) =>
      `${path}/`.startsWith(`${link}/`) ? [real + path.slice(link.length)] : [],
    );
  return (path) =>
    fromTop(path) || [`${root.replace(/[\\/]$/, '')}/${path}`, ...behindLinks(path)].some(isOnDisk);
}

/** In a project's memory, a glob may also start where Claude Code keeps all the projects. */
function withProjectFolder(root: string, matches: (path: string) => boolean): (path: string) => boolean {
  if (projectName(root) === undefined) return matches;
  const project = basename(dirname(root));
  return (path) => matches(path) || (matches(`${project}/memory/${path}`) && !matches(`memory/${path}`));
}

/**
 * Reads globs as people type them, and errs toward excluding. Case is ignored, a folder takes everything
 * in it, `.md` is optional, and a pattern matches at any depth unless it starts with `/` or `./`.
 */
function matchesGlobs(globs: readonly string[]): (path: string) => boolean {
  const patterns = globs.flatMap(patternsFor);
  if (patterns.length === 0) return () => false;
  const matches = picomatch(patterns, { dot: true, nonegate: true });
  return (path) => matches(fold(path));
}

/** What a glob may leave off. */
const ENDINGS = ['', '/**', '.textbundle/**', ...NOTE_EXTENSIONS.map((extension) => `.${extension}`)];

function patternsFor(glob: string): string[] {
  const typed = fold(glob)
    .replace(/\\(?=[[\]()])/g, '')
    .replaceAll('\\', '/');
  const name = typed.replace(/^\.?\/+/, '').replace(/\/+$/, '');
  if (name === '') return typed === '' ? [] : ['**'];
  const depth = /^\.?\//.test(typed) ? '' : '**/';
  // The brackets in `Diary (old)` or `[Archive]` are more likely part of the name than of a pattern.
  const readings = new Set([name, name.replace(/[()[\]{}+@!|]/g, '\\$&')]);
  return [...readings].flatMap((reading) => ENDINGS.map((ending) => depth + reading + ending));
}

/** Gives those of the excluded tags that are among a note's tags, or are a parent of one. */
export function matchingTags(excluded: readonly string[]): (tags: readonly string[]) => string[] {
  const names = excluded.map(tagName);
  return (tags) =>
    names.filter((name) =>
      tags.some((tag) => tag === name || tag.startsWith(`${name}/`) || tag.startsWith(`${name}.`)),
    );
}

export function tagName(typed: string): string {
  return fold(typed).replace(/^#?(?:\[\[)?|(?:\]\]|\/\**)$/g, '');
}
