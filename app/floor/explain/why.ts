import { listInWords } from '../../contract/fragment-wording.ts';
import type { Evidence } from '../../contract/resonance.ts';

/** What a card has to say, in the notes' own words. */
export interface Facts {
  /** The quotes share their meaning, and few words. */
  readonly isEcho: boolean;
  /** What both quotes point at. */
  readonly target: Evidence | null;
  /** What both quotes say, the heaviest first. */
  readonly phrases: readonly string[];
  /** The rest of the evidence. */
  readonly others: readonly Evidence[];
  /** The titles of shared neighbours that only a promoted pair joins to one of the two. */
  readonly promotedThrough: readonly string[];
  readonly isJoined: boolean;
}

const quoted = (texts: readonly string[]): string =>
  listInWords(texts.map((text) => `“${text.replace(/\s+/g, ' ')}”`));

/** One sentence: first what the two quotes show, then one thing that bears it out. */
export function sentenceFor(reasons: Facts): string {
  const { isEcho, target, others, isJoined } = reasons;
  const said = target?.label.toLowerCase();
  const phrases = reasons.phrases.filter(
    (phrase) =>
      said === undefined || !(said.includes(phrase.toLowerCase()) || phrase.toLowerCase().includes(said)),
  );
  const [lead, ...rest] = [
    isEcho && 'the marked sentences say much the same in other words',
    target && pointAt(target, reasons),
    phrases.length > 0 && say(phrases),
    ...others
      .filter(({ kind }) => kind === 'neighbour' || kind !== target?.kind)
      .map((evidence) => (evidence.kind === 'neighbour' ? meet(reasons) : pointAt(evidence, reasons))),
  ].filter((clause) => typeof clause === 'string');
  const sentence = lead ?? 'their wording is alike';
  const support = rest.find((clause) => clause !== lead);
  // After "and", a title would read as one more thing that both link to.
  const joint = support?.startsWith('“') ? '; ' : ', and ';
  const ending = support ? `${joint}${support}` : isJoined ? '' : ', though no chain of links joins them';
  return `${sentence.charAt(0).toUpperCase()}${sentence.slice(1)}${ending}.`;
}

function say(phrases: readonly string[]): string {
  const [first = ''] = phrases;
  if (first.includes(' ')) return `both speak of ${quoted(phrases.slice(0, 2))}`;
  return `they share the ${phrases.length > 1 ? 'words' : 'word'} ${quoted(phrases.slice(0, 3))}`;
}

function pointAt({ kind, label }: Evidence, reasons: Facts): string | null {
  switch (kind) {
    case 'neighbour':
      return reasons.promotedThrough.includes(label) ? meet(reasons) : `both link to ${quoted([label])}`;
    case 'source':
      return `both cite ${describePage(label)}`;
    case 'tag':
      return `both are tagged ${quoted([label])}`;
    case 'unwritten':
      return `both point to an unwritten note, ${quoted([label])}`;
    default:
      return null;
  }
}

function meet({ others, promotedThrough }: Facts): string {
  const titles = others.filter(({ kind }) => kind === 'neighbour').map(({ label }) => label);
  const linked = titles.filter((title) => !promotedThrough.includes(title)).slice(0, 2);
  if (linked.length === 0)
    return `a pair that you promoted joins them through ${quoted(promotedThrough.slice(0, 1))}`;
  return `${quoted(linked)} ${linked.length > 1 ? 'are' : 'is'} linked with both`;
}

/** By the words that end its address, where those make a name. */
function describePage(address: string): string {
  const url = URL.parse(address);
  if (!url?.hostname) return 'the same source';
  const site = url.hostname.replace(/^www\./, '');
  if (url.pathname === '/' && !url.search && !url.hash) return site;
  const slug = /\/([a-z]+(?:[-_][a-z]+){1,7})\/?$/i.exec(url.pathname)?.[1];
  // A capital inside a word is the mark of a random id.
  const isName = slug !== undefined && !/[a-z][A-Z]/.test(slug);
  return `${isName ? quoted([slug.replace(/[-_]/g, ' ')]) : 'the same page'} at ${site}`;
}
