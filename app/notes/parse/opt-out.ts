import type { Frontmatter } from './frontmatter.ts';
import type { Property } from './parsed.ts';

const CONSENT = /^["']?(?:true|yes|on|1)["']?$/i;
const STRAY_REFUSAL =
  /^[ \t]*[[(]?lull[ \t]*[:：=]{1,2}[ \t]*["'“]?(?:false|no|off|never)["'”]?[\])]?[ \t]*$/im;

/**
 * Why a note asks not to be read, if it does. Any `lull` property that is not a plain yes is a no, and so is
 * a `lull: false` that missed the frontmatter and stands on a line of the text or in a comment.
 */
export function optOutOf(
  { broken }: Frontmatter,
  properties: readonly Property[],
  texts: readonly string[],
): string | null {
  if (broken !== null && /\blull["']?[ \t]*[:：=]/i.test(broken)) {
    return 'its frontmatter mentions lull: and cannot be parsed';
  }
  const refuses = properties.some(isRefusal) || texts.some((text) => STRAY_REFUSAL.test(text));
  return refuses ? 'marked lull: false' : null;
}

function isRefusal({ key, parent, values }: Property): boolean {
  return (/^lull:?$/.test(key) || parent === 'lull') && !values.every((value) => CONSENT.test(value));
}
