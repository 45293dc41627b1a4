import { join, posix } from 'node:path';
import { folderOf, stemOf, withoutExtension } from '../files/paths.ts';
import { markdownRules } from './markdown.ts';
import type { Destination, Rules } from './rules.ts';
import { escaped } from './spelling.ts';
import { foldersAbove, peek, prefixOf } from './vault.ts';

/** A web site that is generated from the notes. */
export interface Site {
  readonly generator: 'hugo' | 'jekyll' | 'other';
  /** The way from the site's settings down to the folder that is being read, with its final `/`. */
  readonly prefix: string;
  /** Where it is published, as far as its settings say. Either may be empty. */
  readonly host: string;
  readonly basePath: string;
}

const SETTINGS: readonly (readonly [file: string, Site['generator'], sign: RegExp])[] = [
  ['hugo.toml', 'hugo', /\S/],
  ['hugo.yaml', 'hugo', /\S/],
  ['config.toml', 'hugo', /^baseurl\b/im],
  ['config.yaml', 'hugo', /^baseURL\b/m],
  ['config/_default/hugo.toml', 'hugo', /\S/],
  ['_config.yml', 'jekyll', /\S/],
  ['mkdocs.yml', 'other', /\S/],
];
/** Notes lie no deeper below a site's settings than `content/en/posts`. */
const MAX_DEPTH = 3;
const ADDRESS_SETTING = /^(?:url|baseurl|site_url) *[:=] *["']?([^\s"'#]+)/gim;

/** `samples` are the texts of some notes, which tell a site that was copied without its settings. */
export function findSite(
  root: string,
  paths: readonly string[],
  samples: readonly string[],
): Site | undefined {
  for (const top of foldersAbove(root).slice(0, MAX_DEPTH + 1)) {
    for (const [file, generator, sign] of SETTINGS) {
      const text = peek(join(top, file));
      if (sign.test(text)) return { generator, prefix: prefixOf(top, root), ...homeIn(text) };
    }
  }
  const unknown = { prefix: '', host: '', basePath: '' };
  if (samples.some((text) => /\]\(\{\{[<%] *(?:rel)?ref /.test(text)))
    return { generator: 'hugo', ...unknown };
  return paths.some((path) => path.startsWith('_posts/')) ? { generator: 'jekyll', ...unknown } : undefined;
}

function homeIn(settings: string): Pick<Site, 'host' | 'basePath'> {
  const values = Array.from(settings.matchAll(ADDRESS_SETTING), ([, value = '']) => value);
  const url = values.map((value) => URL.parse(value)).find((parsed) => parsed !== null);
  const basePath = values.find((value) => value.startsWith('/')) ?? url?.pathname ?? '';
  return { host: url?.host.replace(/^www\./, '') ?? '', basePath: basePath.replace(/\/$/, '') };
}

/** Hugo and Jekyll follow a link to a Markdown file only through a tag. */
export function siteRules({ generator, prefix }: Site): Rules {
  function tagFor({ path }: Destination, from: string): string {
    if (generator === 'hugo') return `{{< relref "${posix.relative(`/${folderOf(from)}`, `/${path}`)}" >}}`;
    const post = /(?:^|\/)_posts\/(.+)/.exec(prefix + withoutExtension(path))?.[1];
    return post === stemOf(path) ? `{% post_url ${post} %}` : `{% link ${prefix}${path} %}`;
  }
  return {
    ...markdownRules,
    dialect: 'site',
    ignores: (path) =>
      generator === 'hugo' && /^(?:archetypes|layouts|themes)\//.test(prefix + path)
        ? 'a template'
        : undefined,
    spell(to, from) {
      const usesTag = generator !== 'other' && !to.prefersWikilinks && !/["{}]/.test(to.path);
      return [
        ...(usesTag ? [`[${escaped(to.title)}](${tagFor(to, from)})`] : []),
        ...markdownRules.spell(to, from),
      ];
    },
    place: (name, source) => `${generator === 'jekyll' ? '' : folderOf(source)}${name}.md`,
  };
}
