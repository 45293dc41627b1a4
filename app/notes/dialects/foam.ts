import { stemOf, withoutExtension } from '../files/paths.ts';
import { besideNote, findWith, folderIndex, fromTop, type Finder } from './finding.ts';
import { byAlias, byId, bySlug, markdownRules, PATH_FINDERS } from './markdown.ts';
import type { Rules } from './rules.ts';
import { canBeWikilink, markdownLinks } from './spelling.ts';

/** A target that starts with `/` or `.` is a path. Any other is a path's ending, and ties go alphabetically. */
const byIdentifier: Finder = (name, from, catalog) => {
  if (name.startsWith('/')) return fromTop()(name, from, catalog);
  return name.startsWith('.') ? besideNote(name, from, catalog) : catalog.endingIn(name)[0];
};

const NAME_FINDERS = [byIdentifier, folderIndex, byAlias, byId, bySlug];

export const foamRules: Rules = {
  ...markdownRules,
  dialect: 'foam',
  resolve: (pointer, from, catalog) =>
    findWith(pointer.kind === 'name' ? NAME_FINDERS : PATH_FINDERS, pointer, from, catalog),
  spell(to, from) {
    const target = to.isUnique ? stemOf(to.path) : `/${withoutExtension(to.path)}`;
    return [
      ...(canBeWikilink(target) && to.path.endsWith('.md') ? [`[[${target}]]`] : []),
      ...markdownLinks(to, from),
    ];
  },
};
