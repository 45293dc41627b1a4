import { NOTION_ID, stemOf } from '../files/paths.ts';
import { withPlainMeaning } from '../links/plain-meaning.ts';
import { basicMemoryRules, claudeMemoryRules, openClawRules } from './agent-memory.ts';
import { dendronRules } from './dendron.ts';
import { foamRules } from './foam.ts';
import { logseqConfig } from './logseq-config.ts';
import { logseqRules } from './logseq.ts';
import { markdownRules } from './markdown.ts';
import { notionRules } from './notion.ts';
import { obsidianRules, obsidianSettings } from './obsidian.ts';
import { isRoam, roamRules } from './roam.ts';
import type { Rules } from './rules.ts';
import { findSite, siteRules, type Site } from './site.ts';
import {
  agentMemoryOf,
  DENDRON_CONFIG,
  isFoamTop,
  LOGSEQ_CONFIG,
  OBSIDIAN_FOLDER,
  samplesOf,
} from './vault-signs.ts';
import { findVault, type ReadSettings } from './vault.ts';
import { isWiki, wikiRules } from './wiki.ts';
import { zettelIdOf, zettelkastenRules } from './zettelkasten.ts';

export interface Recognised {
  readonly rules: Rules;
  /** Why a file is not memory, by the dialect or the vault's settings. */
  readonly ignores: (path: string) => string | undefined;
}

/** One folder may be opened in several apps. One gives the dialect, and the settings of all apply. */
export function recognise(root: string, paths: readonly string[], read: ReadSettings): Recognised {
  const vault = findVault(root, OBSIDIAN_FOLDER);
  const obsidian = vault && obsidianSettings(vault, read);
  const graph = findVault(root, LOGSEQ_CONFIG);
  const logseq = graph && logseqConfig(graph.top);
  const workspace = findVault(root, DENDRON_CONFIG);
  const samples = samplesOf(root, paths);
  const site = findSite(root, paths, samples);

  const rules =
    (logseq && logseqRules(logseq, graph, obsidian !== undefined)) ??
    (workspace && dendronRules(workspace, read)) ??
    agentMemoryRules(root, paths) ??
    (obsidian && obsidianRules(obsidian)) ??
    (isFoam(root) ? foamRules : (rulesByNames(root, paths) ?? rulesByText(root, paths, samples, site)));
  return {
    rules: withPlainMeaning(rules, root, site),
    ignores: (path) => (obsidian?.isTemplate(path) ? 'a template' : rules.ignores?.(path)),
  };
}

function agentMemoryRules(root: string, paths: readonly string[]): Rules | undefined {
  const memory = agentMemoryOf(root, paths);
  return [claudeMemoryRules, openClawRules, basicMemoryRules].find(({ dialect }) => dialect === memory);
}

function isFoam(root: string): boolean {
  return isFoamTop(root) || findVault(root, '.vscode/foam.json') !== undefined;
}

function rulesByText(root: string, paths: readonly string[], samples: readonly string[], site?: Site): Rules {
  if (isWiki(root, paths, samples)) return wikiRules(root, paths);
  if (site) return siteRules(site);
  return isRoam(paths, samples) ? roamRules : markdownRules;
}

function rulesByNames(root: string, paths: readonly string[]): Rules | undefined {
  const stems = paths.map(stemOf);
  const most = (test: (stem: string) => unknown): boolean => stems.filter(test).length * 2 > stems.length;
  if (most((stem) => NOTION_ID.test(stem))) return notionRules;
  if (most(zettelIdOf)) return zettelkastenRules;
  // A Logseq graph that was copied without its settings.
  const isGraph =
    paths.some((path) => /^journals\/\d{4}_\d\d_\d\d\.md$/.test(path)) &&
    paths.some((path) => path.startsWith('pages/'));
  return isGraph
    ? logseqRules({ 'file/name-format': 'triple-lowbar' }, { top: root, prefix: '' }, true)
    : undefined;
}
