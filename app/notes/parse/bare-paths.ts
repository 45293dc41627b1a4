import { NOTE_EXTENSIONS, NOTION_ID, percentDecoded, stemOf } from '../files/paths.ts';

/** A note's file, named in running text with no link round it. */
export interface BarePath {
  readonly start: number;
  readonly end: number;
  readonly path: string;
  /** What to show for it. */
  readonly words: string;
}

export const NAMES_A_FILE = new RegExp(String.raw`\.(?:${NOTE_EXTENSIONS.join('|')})\b`);

/** Notion encodes spaces and leaves brackets and commas. It may put the path in brackets after the page's title. */
const OF_NOTION = String.raw`(?<!\S)(\(?)(\S{1,1000}?%20[\da-f]{32}\.md)(\)?)`;
const ORDINARY = String.raw`(?<![^\s(["'“‘：，、（>→—·,;])[\p{L}\p{N}\p{M}_%~./-]{1,300}${NAMES_A_FILE.source}(?![\w/-]|\.\w)`;
const BARE_PATH = new RegExp(`${OF_NOTION}|${ORDINARY}`, 'gu');
/** Any project has a README.md. */
const CONVENTIONAL = /^(?:readme|index|changelog|contributing|licen[cs]e|claude|agents|skill)\.\w+$/i;
/** In a sentence, "plan.md" may be the end of "garden plan.md". A folder or a hyphen shows where a name starts. */
const HAS_CLEAR_START = /[^.][/_%-]|^\.+\//;

/** `isSpaceless`: the folder's files are known to have no spaces in their names. */
export function barePathsIn(text: string, isSpaceless = false): BarePath[] {
  if (!NAMES_A_FILE.test(text)) return [];
  return Array.from(text.matchAll(BARE_PATH)).flatMap(
    ({ 0: typed, 1: opening, 2: path, 3: closing, index }) => {
      const end = index + typed.length;
      if (path === undefined) {
        const isPlain = isSpaceless || typed === text.trim() || HAS_CLEAR_START.test(typed);
        return isPlain && !CONVENTIONAL.test(typed) ? { start: index, end, path: typed, words: typed } : [];
      }
      const words = stemOf(percentDecoded(path)).replace(NOTION_ID, '');
      if (!opening || !closing) return { start: index, end: end - (closing?.length ?? 0), path, words };
      const followsTitle = text.endsWith(`${words} `, index);
      return { start: followsTitle ? index - words.length - 1 : index, end, path, words };
    },
  );
}
