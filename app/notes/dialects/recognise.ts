import { basename, join } from 'node:path';
import { stemOf } from '../names.ts';
import { basicMemoryRules, claudeMemoryRules, openClawRules } from './agent-memory.ts';
import { DENDRON_CONFIG, dendronRules } from './dendron.ts';
import { foamRules } from './foam.ts';
import { LOGSEQ_CONFIG, logseqConfig, logseqHides, logseqRules } from './logseq.ts';
import { markdownRules } from './markdown.ts';
import { NOTION_ID, notionRules } from './notion.ts';
import { obsidianRules, obsidianSettings } from './obsidian.ts';
import type { Rules } from './rules.ts';
import { findVault, peek, type ReadSettings } from './vault.ts';
import { zettelIdOf, zettelkastenRules } from './zettelkasten.ts';

/** How many notes are opened to tell agent memory, which has no settings file, by its frontmatter. */
const SAMPLE_NOTES = 12;

export interface Recognised {
  readonly rules: Rules;
  /** Why a file is not memory, by the dialect or the vault's settings. */
  readonly ignores: (path: string) => string | undefined;
  /** Whether the vault's own settings exclude a note. */
  readonly excludes: (path: string) => boolean;
}

/** One folder may be opened in several apps. One gives the dialect, and the settings of all apply. */
export function recognise(root: string, paths: readonly string[], read: ReadSettings): Recognised {
  const vault = findVault(root, '.obsidian');
  const obsidian = vault && obsidianSettings(vault, read);
  const graph = findVault(root, LOGSEQ_CONFIG);
  const logseq = graph && logseqConfig(graph, read);
  const workspace = findVault(root, DENDRON_CONFIG);
  const hides = logseq && logseqHides(logseq, graph);

  const rules =
    (logseq && logseqRules(logseq, graph, obsidian !== undefined)) ??
    (workspace && dendronRules(workspace, read)) ??
    agentMemoryRules(root, paths) ??
    (obsidian && obsidianRules(obsidian)) ??
    (isFoam(root) ? foamRules : rulesByNames(root, paths));
  return {
    rules,
    ignores: (path) => (obsidian?.isTemplate(path) ? 'a template' : rules.ignores?.(path)),
    excludes: (path) => (obsidian?.excludes(path) ?? false) || (hides?.(path) ?? false),
  };
}

export function agentMemoryRules(root: string, paths: readonly string[]): Rules | undefined {
  const has = (path: string): boolean => paths.includes(path);
  const hasLogs = has('MEMORY.md') && paths.some((path) => /^memory\/\d{4}-\d\d-\d\d/.test(path));
  if (hasLogs || (has('SOUL.md') && ['AGENTS.md', 'IDENTITY.md', 'MEMORY.md'].some(has)))
    return openClawRules;

  const step = Math.ceil(paths.length / SAMPLE_NOTES);
  const texts = paths.filter((_, at) => at % step === 0).map((path) => peek(join(root, path)));
  const frontmatters = texts.map((text) => /^---\r?\n[^]{0,2000}?\n---/.exec(text)?.[0] ?? '');
  const isTyped = (text: string): boolean =>
    /^name:/m.test(text) && /^ *type: *["']?(?:user|feedback|project|reference)\b/m.test(text);
  if (has('MEMORY.md') && (basename(root) === 'memory' || frontmatters.some(isTyped)))
    return claudeMemoryRules;

  const entities = frontmatters.filter((text) => /^permalink: *[^\s/]/m.test(text) && /^type:/m.test(text));
  const hasRelations = texts.some((text) => /^- (?:[a-z_]+ \[\[|\[[a-z]{2,}\] )/m.test(text));
  return hasRelations && entities.length * 2 >= texts.length ? basicMemoryRules : undefined;
}

function isFoam(root: string): boolean {
  return (
    findVault(root, '.foam')?.prefix === '' ||
    findVault(root, '.vscode/foam.json') !== undefined ||
    ['settings', 'extensions'].some((name) => peek(join(root, '.vscode', `${name}.json`)).includes('"foam.'))
  );
}

function rulesByNames(root: string, paths: readonly string[]): Rules {
  const most = (test: (stem: string) => unknown): boolean =>
    paths.filter((path) => test(stemOf(path))).length * 2 > paths.length;
  if (most((stem) => NOTION_ID.test(stem))) return notionRules;
  if (most(zettelIdOf)) return zettelkastenRules;
  // A Logseq graph that was copied without its settings.
  const isGraph =
    paths.some((path) => /^journals\/\d{4}_\d\d_\d\d\.md$/.test(path)) &&
    paths.some((path) => path.startsWith('pages/'));
  return isGraph
    ? logseqRules({ 'file/name-format': 'triple-lowbar' }, { top: root, prefix: '' }, true)
    : markdownRules;
}
