// Hugo's shortcodes and the Liquid tags of Jekyll and its kin. They show no words, and some name a page.

export const TEMPLATE_TAG = /\{\{[<%](?:(?!\{\{[<%])[^]){0,2000}?[>%]\}\}|\{%(?:(?!\{%)[^]){0,2000}?%\}/;

const ARGUMENT = /(?:([\w-]+)=)?(?:"([^"]*)"|'([^']*)'|`([^`]*)`|([^\s"'`]+))/g;
const NAMES_PAGE = /^(?:(?:rel)?ref|link|post_url|post_link|post_path|backlink|wikilink)$/;
const PAGE_ARGUMENT = /^(?:path|page|href|link|url|(?:rel)?ref)$/;

/** The address of the page that a tag names, if it names one. */
export function addressInTag(tag: string): string | undefined {
  const [name, ...others] = Array.from(
    tag.replace(/^\{+[<%]-?|-?[>%]\}+$/g, '').matchAll(ARGUMENT),
    ([, key, ...values]) => ({ key, value: values.join('') }),
  );
  const named = others.find(({ key = '' }) => PAGE_ARGUMENT.test(key));
  return (named ?? (NAMES_PAGE.test(name?.value ?? '') ? others[0] : undefined))?.value;
}

/** `{{ site.baseurl }}`, or `{{ "/page/" | relative_url }}`. */
const VARIABLE = /\{\{[^{}\n]{0,300}\}\}/;
const OWN_SITE = /^\{\{-?\s*(?:site\.(?:github\.)?(?:base_?)?url|\.Site\.BaseURL)\s*-?\}\}$/i;
const FILTERED_ADDRESS = /^\{\{-?\s*["']([^"']*)["']\s*[|}]/;

const PART = new RegExp(`${TEMPLATE_TAG.source}|${VARIABLE.source}`, 'g');
/** A link's destination, a link definition's or an `href`, if it starts with a tag. */
const DESTINATION = new RegExp(
  String.raw`(\]\( ?|^ {0,3}\[[^[\]\n]{1,200}\]: *|\shref=["'])((?:/?(?:${PART.source})){1,4})`,
  'gm',
);

/** The end of a stretch of code or comment, which may be typed with or without spaces. */
const END_TAG = /\{%-? *(end\w+) *-?%\}|\{\{([<%]) *\/ *(\w+) *([>%])\}\}/g;

function addressIn(part: string): string | undefined {
  if (OWN_SITE.test(part)) return '';
  return /^\{(?:%|\{[<%])/.test(part) ? addressInTag(part) : FILTERED_ADDRESS.exec(part)?.[1];
}

/**
 * Puts addresses where links have tags for them, as the site's generator would, and spells all end tags one way.
 * Lines keep their numbers.
 */
export function withAddresses(body: string): string {
  const spaced = body.replace(
    END_TAG,
    (_, liquid?: string, opening?: string, name?: string, closing?: string) =>
      liquid ? `{% ${liquid} %}` : `{{${opening} /${name} ${closing}}}`,
  );
  return spaced.replace(DESTINATION, (typed, opening: string, tags: string) => {
    if (tags.includes('\n')) return typed;
    const addresses = tags.match(PART)?.map(addressIn) ?? [];
    // An anchor leads to no other note, and nor may a variable whose value is unknown.
    if (addresses.includes(undefined)) return `${opening}#`;
    return opening + addresses.join('').replace(/[ ()]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  });
}
