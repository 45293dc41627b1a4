import { rowOf, rowSize, type Rows } from '../rows.ts';
import { holdersOfTerm, type Cues } from './cues.ts';
import { tokensOfName, type Scan } from './scan.ts';
import { isContent, termIn } from './tokens.ts';

/** How far a name of several words is as common as its rarest word. A name of one word wholly is. */
const WORD_SHARE = 0.35;
/** How far a page is as common as its site. The site's front page wholly is. */
const SITE_SHARE = 0.25;

export interface Commonness {
  /** In effect, how many notes touch the target. */
  readonly reach: number;
  /** The telling words of its name. A source has none. */
  readonly terms: readonly number[];
}

/** `[[time]]` is as common as the word, however few notes put brackets round it, and github.com as its pages. */
export function commonnessOf(scan: Scan, cues: Cues, namers: Rows): (target: number) => Commonness {
  const { notes, targets, titles, lexicon } = scan;
  const pagesBySite = countPages(scan);
  return (target) => {
    const [kind, name] = [targets.kindOf(target), targets.nameOf(target) ?? ''];
    const holders = cues.spread[target] ?? 0;
    if (kind === 'source') {
      const site = siteOf(name);
      return {
        reach: toward(holders, pagesBySite.get(site) ?? 0, site === name ? 1 : SITE_SHARE),
        terms: [],
      };
    }
    const tokens = kind === 'note' ? [...rowOf(titles, target)] : tokensOfName(lexicon, name);
    const terms = tokens.filter(isContent).map(termIn);
    const named = Math.max(holders, kind === 'note' ? rowSize(namers, target) : 0);
    const ofRarest = terms.reduce((least, term) => Math.min(least, holdersOfTerm(cues, term)), notes.length);
    return { reach: toward(named, ofRarest, terms.length > 1 ? WORD_SHARE : 1), terms };
  };
}

/** Moves a count up toward a wider one, on a scale of ratios. */
function toward(count: number, wider: number, share: number): number {
  return count * Math.max(1, wider / count) ** share;
}

function siteOf(address: string): string {
  return address.split(/[/?]/, 1)[0] ?? '';
}

function countPages({ notes, targets }: Scan): Map<string, number> {
  const counts = new Map<string, number>();
  for (let target = notes.length; target < targets.size(); target++) {
    if (targets.kindOf(target) !== 'source') continue;
    const site = siteOf(targets.nameOf(target) ?? '');
    counts.set(site, (counts.get(site) ?? 0) + 1);
  }
  return counts;
}
