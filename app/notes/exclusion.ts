import { homedir } from 'node:os';
import picomatch from 'picomatch';
import { fold } from './names.ts';

export interface Exclusions {
  readonly globs: readonly string[];
  readonly tags: readonly string[];
}

/**
 * Reads globs as people type them, and errs toward excluding. Case is ignored, a folder takes everything
 * in it, `.md` is optional, and a pattern matches at any depth unless it starts with `/` or `./`.
 */
export function matchesGlobs(globs: readonly string[]): (path: string) => boolean {
  const patterns = globs.flatMap(patternsFor);
  if (patterns.length === 0) return () => false;
  const matches = picomatch(patterns, { dot: true, nonegate: true });
  return (path) => matches(fold(path));
}

/** Someone may paste a folder's whole path, where Lull expects it from the top of their notes. */
export function relativeGlobs(globs: readonly string[], root: string): string[] {
  const top = `${fold(root).replaceAll('\\', '/')}/`;
  return globs.map((glob) => {
    const whole = fold(glob.replace(/^~(?=[\\/])/, homedir)).replaceAll('\\', '/');
    return `${whole}/`.startsWith(top) ? `/${whole.slice(top.length)}` : glob;
  });
}

function patternsFor(glob: string): string[] {
  const typed = fold(glob)
    .replace(/\\(?=[[\]()])/g, '')
    .replaceAll('\\', '/');
  const name = typed.replace(/^\.?\/+/, '').replace(/\/+$/, '');
  if (name === '') return typed === '' ? [] : ['**'];
  const depth = /^\.?\//.test(typed) ? '' : '**/';
  // The brackets in `Diary (old)` or `[Archive]` are more likely part of the name than of a pattern.
  const readings = new Set([name, name.replace(/[()[\]{}+@!|]/g, '\\$&')]);
  return [...readings].flatMap((reading) =>
    ['', '/**', '.md', '.markdown'].map((ending) => depth + reading + ending),
  );
}

/** Gives the excluded tag, if any, that is one of a note's tags or a parent of one. */
export function matchesTags(excluded: readonly string[]): (tags: readonly string[]) => string | undefined {
  const names = excluded.map((tag) => fold(tag).replace(/^#?(?:\[\[)?|(?:\]\]|\/\**)$/g, ''));
  return (tags) =>
    names.find((name) =>
      tags.some((tag) => tag === name || tag.startsWith(`${name}/`) || tag.startsWith(`${name}.`)),
    );
}
