import { matchingTags, pathExclusion, type Exclusions, type Links } from '../exclusion.ts';
import { digest } from '../files/note-file.ts';
import type { ExcludedFacts, NoteFacts } from './entry.ts';

/** Decides which notes are excluded, by the user's settings and the vault's own. */
export interface Screen {
  readonly whyExcluded: (path: string, tags?: readonly string[]) => string | undefined;
  /** What the index may keep of an excluded note. */
  readonly seal: (path: string, note: Pick<NoteFacts, 'keys' | 'tags'>, reason: string) => ExcludedFacts;
  /** Whether an unchanged note would be sealed just so today. */
  readonly stillHolds: (path: string, facts: ExcludedFacts) => boolean;
}

export function screenOf(
  root: string,
  exclusions: Exclusions,
  { links, excludes }: { readonly links: Links; readonly excludes: (path: string) => boolean },
): Screen {
  const byPath = pathExclusion(root, exclusions, links);
  const excludedTags = matchingTags(exclusions.tags);
  const whyExcluded: Screen['whyExcluded'] = (path, tags = []) => {
    const [tag] = excludedTags(tags);
    return (
      byPath(path) ??
      (excludes(path) ? 'excluded in the vault’s own settings' : undefined) ??
      (tag === undefined ? undefined : `has the excluded tag #${tag}`)
    );
  };
  const tagsVersion = digest(JSON.stringify(exclusions.tags));
  const under = (path: string): string => `${whyExcluded(path) ?? ''} ${tagsVersion}`;
  return {
    whyExcluded,
    seal: (path, { keys, tags }, reason) => ({
      kind: 'excluded',
      reason,
      keys: keys.map(digest),
      tags: excludedTags(tags),
      under: under(path),
    }),
    stillHolds: (path, facts) => facts.under === under(path),
  };
}
