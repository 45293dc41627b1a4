import { matchesGlobs, matchesTags, relativeGlobs, type Exclusions } from '../exclusion.ts';
import { digest } from '../note-bytes.ts';
import type { ExcludedFacts } from './entry.ts';

/** Decides which notes are excluded, by the user's settings and the vault's own. */
export interface Screen {
  readonly whyExcluded: (path: string, tags?: readonly string[]) => string | undefined;
  readonly seal: (path: string, keys: readonly string[], reason: string) => ExcludedFacts;
  /** Whether an unchanged note would be sealed just so today. */
  readonly stillHolds: (path: string, facts: ExcludedFacts) => boolean;
}

export function screenOf(
  root: string,
  { globs, tags }: Exclusions,
  vaultExcludes: (path: string) => boolean,
): Screen {
  const matchesPath = matchesGlobs(relativeGlobs(globs, root));
  const matchingTag = matchesTags(tags);
  const whyExcluded: Screen['whyExcluded'] = (path, noteTags = []) => {
    if (matchesPath(path)) return 'matches an excluded pattern';
    if (vaultExcludes(path)) return 'excluded in the vault’s own settings';
    const tag = matchingTag(noteTags);
    return tag === undefined ? undefined : `has the excluded tag #${tag}`;
  };
  const under = (path: string): string => whyExcluded(path) ?? digest(JSON.stringify(tags));
  return {
    whyExcluded,
    seal: (path, keys, reason) => ({ kind: 'excluded', reason, keys: keys.map(digest), under: under(path) }),
    stillHolds: (path, facts) => facts.under === under(path),
  };
}
