import { stemOf } from '../files/paths.ts';
import { describeAs, markdownRules } from './markdown.ts';
import type { Rules } from './rules.ts';
import { markdownLinks } from './spelling.ts';

/** What Notion adds to the name of each page that it exports. */
export const NOTION_ID = / ([\da-f]{32})$/;

export const notionRules: Rules = {
  ...markdownRules,
  dialect: 'notion',
  describe(path, note) {
    const name = stemOf(path).replace(NOTION_ID, '');
    const described = describeAs(path, note, note.heading ?? name, name);
    const id = NOTION_ID.exec(stemOf(path))?.[1];
    return id === undefined ? described : { ...described, keys: [...described.keys, `notion:${id}`] };
  },
  // The id outlasts shortened names and moved folders, and is all that a link to notion.so has.
  resolve(pointer, from, catalog) {
    const found = markdownRules.resolve(pointer, from, catalog);
    if (
      found.length > 0 ||
      (pointer.kind === 'url' && !/^https:\/\/[\w.-]*notion\.s(?:o|ite)\//.test(pointer.target))
    ) {
      return found;
    }
    const id = /([\da-f]{32})(?:\.md)?(?:[?#]|$)/.exec(pointer.target)?.[1];
    return id === undefined ? [] : catalog.keyed(`notion:${id}`).slice(0, 1);
  },
  linksByUrl: true,
  spell: markdownLinks,
};
