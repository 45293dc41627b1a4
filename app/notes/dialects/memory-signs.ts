import { basename, join } from 'node:path';
import { peek } from './vault.ts';

/** Agent memory has no settings file, so this many notes are opened to tell it by its frontmatter. */
const SAMPLE_NOTES = 12;

/** Which agent's memory a folder is, if any, given the paths of its notes. */
export function agentMemoryOf(
  root: string,
  paths: readonly string[],
): 'openclaw' | 'claude-memory' | 'basic-memory' | undefined {
  const has = (path: string): boolean => paths.includes(path);
  const hasLogs = has('MEMORY.md') && paths.some((path) => /^memory\/\d{4}-\d\d-\d\d/.test(path));
  if (hasLogs || (has('SOUL.md') && ['AGENTS.md', 'IDENTITY.md', 'MEMORY.md'].some(has))) return 'openclaw';

  const step = Math.ceil(paths.length / SAMPLE_NOTES);
  const texts = paths.filter((_, at) => at % step === 0).map((path) => peek(join(root, path)));
  const frontmatters = texts.map((text) => /^---\r?\n[^]{0,2000}?\n---/.exec(text)?.[0] ?? '');
  if (has('MEMORY.md') && (basename(root) === 'memory' || frontmatters.some(isTopic))) return 'claude-memory';

  const hasRelations = texts.some((text) => /^- (?:[a-z_]+ \[\[|\[[a-z]{2,}\] )/m.test(text));
  return hasRelations && frontmatters.filter(isEntity).length * 2 >= texts.length
    ? 'basic-memory'
    : undefined;
}

function isTopic(frontmatter: string): boolean {
  return (
    /^name:/m.test(frontmatter) && /^ *type: *["']?(?:user|feedback|project|reference)\b/m.test(frontmatter)
  );
}

/** A web site's pages have permalinks too, but theirs start with a slash. */
function isEntity(frontmatter: string): boolean {
  return /^permalink: *[^\s/]/m.test(frontmatter) && /^type:/m.test(frontmatter);
}
