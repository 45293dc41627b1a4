import { fold, stemOf } from '../files/paths.ts';
import { describeAs, markdownRules, statedTitle, ZETTEL_ID } from './markdown.ts';
import type { Rules } from './rules.ts';
import { escaped } from './spelling.ts';

/** A place in a line of thought, as Luhmann numbered them: `21a3`, `1.2b`. */
const FOLGEZETTEL_ID = /^\d{1,4}(?:[.,]\d+)*[a-z](?:\d+[a-z]?)*(?=[ _-])|^\d{1,4}(?:[.,]\d+)+(?=[ _-])/;

export function zettelIdOf(name: string): string | undefined {
  return (ZETTEL_ID.exec(name) ?? FOLGEZETTEL_ID.exec(name))?.[0];
}

function withoutId(name: string): string {
  return name.slice(zettelIdOf(name)?.length).replace(/^[\s_:–—-]+/, '') || name;
}

export const zettelkastenRules: Rules = {
  ...markdownRules,
  dialect: 'zettelkasten',
  describe(path, note) {
    const stem = stemOf(path);
    const described = describeAs(
      path,
      note,
      withoutId(statedTitle(note) ?? note.heading ?? stem),
      withoutId(stem),
    );
    const id = zettelIdOf(stem) ?? /^\d+(?= )/.exec(stem)?.[0];
    return id === undefined
      ? described
      : { ...described, keys: [...new Set([...described.keys, `id:${fold(id)}`])] };
  },
  spell(to, from) {
    const id = ZETTEL_ID.exec(stemOf(to.path))?.[0];
    const byId = id !== undefined && to.prefersWikilinks ? [`[[${id}]] ${escaped(to.title)}`] : [];
    return [...byId, ...markdownRules.spell(to, from)];
  },
};
