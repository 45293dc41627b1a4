import { dump, load } from 'js-yaml';
import { z } from 'zod';
import { digest } from '../files/note-file.ts';
import { fold, folderOf, slugOf, stemOf } from '../files/paths.ts';
import { nearest, type Catalog } from '../links/catalog.ts';
import { besideNote, byEnding, findWith } from './finding.ts';
import { markdownRules, PATH_FINDERS, statedTitle } from './markdown.ts';
import type { Rules } from './rules.ts';
import { canBeWikilink, markdownLinks } from './spelling.ts';
import { DENDRON_CONFIG } from './vault-signs.ts';
import type { ReadSettings, Vault } from './vault.ts';

const vaultsSchema = z.array(z.object({ fsPath: z.string(), name: z.string().optional() })).catch([]);
const configSchema = z.object({
  vaults: vaultsSchema,
  workspace: z.object({ vaults: vaultsSchema }).optional(),
});

export function dendronRules(workspace: Vault, read: ReadSettings): Rules {
  const config = read(workspace, DENDRON_CONFIG, (text) => configSchema.parse(load(text)));
  const vaults = [...(config?.workspace?.vaults ?? []), ...(config?.vaults ?? [])].map(
    ({ fsPath, name }) => ({
      name: name ?? stemOf(fsPath),
      folder: `${fsPath}/`.replace(/^\.\//, ''),
    }),
  );
  const vaultOf = (path: string): string | undefined => {
    const folder = folderOf(workspace.prefix + path);
    const vault = vaults.find((each) => folder === each.folder || folder === `${each.folder}notes/`);
    return vault?.name ?? folder.split('/').at(-2);
  };

  function resolveName(target: string, from: string, catalog: Catalog): readonly string[] {
    const [, vault, name = ''] = /^(?:dendron:\/\/([^/]*)\/)?([^#]*)/.exec(target) ?? [];
    if (name.endsWith('.*')) return catalog.keyed(`parent:${fold(name.slice(0, -2))}`);
    if (vault === undefined) return findWith([besideNote, byEnding], { kind: 'name', target }, from, catalog);
    const namesakes = catalog.endingIn(name);
    const found = namesakes.find((path) => vaultOf(path) === vault) ?? nearest(namesakes, from);
    return found === undefined ? [] : [found];
  }

  return {
    ...markdownRules,
    dialect: 'dendron',
    settings: JSON.stringify([vaults, workspace.prefix]),
    syntax: { labelFirst: true, dottedTags: true, mentionPrefix: 'user.' },
    ignores: (path) => (/^templates?\../.test(stemOf(path)) ? 'a template' : undefined),
    describe(path, note) {
      const stem = stemOf(path).normalize();
      const title = statedTitle(note) ?? stem;
      const isDated = /(?:^|\.)\d{4}\.\d\d(?:\.\d\d)?$/.test(stem);
      return {
        title,
        names: [...new Set([title, stem])],
        role: isDated ? 'dated' : stem === 'root' || stem.startsWith('tags.') ? 'index' : 'note',
        keys: stem.includes('.') ? [`parent:${fold(stem.slice(0, stem.lastIndexOf('.')))}`] : [],
      };
    },
    resolve(pointer, from, catalog) {
      if (pointer.kind === 'tag') return resolveName(`tags.${pointer.target}`, from, catalog);
      if (pointer.kind === 'name') return resolveName(pointer.target, from, catalog);
      return findWith(PATH_FINDERS, pointer, from, catalog);
    },
    spell(to, from) {
      const stem = stemOf(to.path);
      const vault = vaultOf(to.path);
      const target = to.isUnique || vault === undefined ? stem : `dendron://${vault}/${stem}`;
      const labelled = canBeWikilink(to.title) && to.title !== stem ? [`[[${to.title}|${target}]]`] : [];
      return [...(canBeWikilink(stem) ? [...labelled, `[[${target}]]`] : []), ...markdownLinks(to, from)];
    },
    place: (name, source) => `${folderOf(source)}${slugOf(name).replace(/[(),']/g, '')}.md`,
    layOut(title, paragraphs) {
      const frontmatter = dump({ id: digest(paragraphs.join() + title).replace(/[_-]/g, ''), title });
      return [`---\n${frontmatter}---`, ...paragraphs].join('\n\n');
    },
  };
}
