import { NOTION_ID, stemOf } from '../files/paths.ts';
import { describeAs, markdownRules } from './markdown.ts';
import type { Rules } from './rules.ts';
import { markdownLinks } from './spelling.ts';

const isAtNotion = (url: string): boolean => /^https:\/\/[\w.-]*notion\.(?:so|site|com)\//.test(url);

export const notionRules: Rules = {
  ...markdownRules,
  dialect: 'notion',
  syntax: { fieldsUnderTitle: true },
  describe(path, note) {
    const name = stemOf(path).replace(NOTION_ID, '');
    const described = describeAs(path, note, note.heading ?? name, name);
    const id = NOTION_ID.exec(stemOf(path))?.[1];
    return id === undefined ? described : { ...described, keys: [...described.keys, `notion:${id}`] };
  },
  // The id outlasts shortened names and moved folders, and is all that a link to notion.so has.
  resolve(pointer, from, catalog) {
    const found = markdownRules.resolve(pointer, from, catalog);
    if (found.length > 0 || (pointer.kind === 'url' && !isAtNotion(pointer.target))) return found;
    const id = /([\da-f]{32})(?:\.md)?(?:[?#]|$)/.exec(pointer.target)?.[1];
    return id === undefined ? [] : catalog.keyed(`notion:${id}`).slice(0, 1);
  },
  mayBeNote: isAtNotion,
  spell: markdownLinks,
};
