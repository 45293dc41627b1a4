import { withoutExtension } from '../files/paths.ts';
import { findWith, fromTop } from './finding.ts';
import { describeAs, markdownRules } from './markdown.ts';
import type { Rules } from './rules.ts';
import { markdownLinks, outlineLayout } from './spelling.ts';

const DAILY_NOTE = /^[A-Z][a-z]{2,8} \d\d?(?:st|nd|rd|th), \d{4}\.md$/;
const OWN_MARKUP = /\{\{\[\[|\{\{embed: |#\[\[/;

/** Whether a folder is Roam's export: outlines, with a sign of Roam. `samples` are the texts of some of its notes. */
export function isRoam(paths: readonly string[], samples: readonly string[]): boolean {
  // Logseq's outlines look the same, and lie in these folders.
  if (paths.some((path) => /^(?:pages|journals)\//.test(path))) return false;
  if (!samples.every((text) => /^\s*(?:-(?: |$)|$)/.test(text))) return false;
  return (
    samples.some((text) => OWN_MARKUP.test(text)) ||
    paths.some((path) => DAILY_NOTE.test(path) || path.includes('[['))
  );
}

/** A page's name is its whole path, since the export makes a folder of each namespace. */
export const roamRules: Rules = {
  ...markdownRules,
  ...outlineLayout,
  dialect: 'roam',
  // The id of a block is not exported, so a reference to one leads nowhere.
  syntax: { hasBlocks: true, marker: /\(\([\w-]{9}\)\)/g },
  describe: (path, note) => describeAs(path, note, withoutExtension(path)),
  resolve({ kind, target }, from, catalog) {
    if (kind !== 'tag' && kind !== 'name') return markdownRules.resolve({ kind, target }, from, catalog);
    const page = findWith([fromTop()], { kind: 'name', target }, from, catalog);
    // Other apps put a label after a pipe.
    return page.length > 0 || kind === 'tag'
      ? page
      : markdownRules.resolve({ kind, target: target.replace(/\\?\|.*/, '') }, from, catalog);
  },
  spell: (to, from) => [`[[${withoutExtension(to.path)}]]`, ...markdownLinks(to, from)],
};
