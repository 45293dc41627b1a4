import type { Replacement } from '../../contract/note-edit.ts';

// Finds where a line can go next to a passage without changing the passage or what belongs to it.

const OPENING = /^\ufeff?([ \t>]*)((?:[-*+]|\d{1,9}[.)])(?:[ \t]+|(?=\s*$)))?/;
const HEADING = /^ {0,3}#{1,6}\s/;
const FENCE = /^[ \t>]*(?:[-*+] +)?(`{3,}(?!.*`)|~{3,})/;
/** Obsidian writes the id of a list, quote or table on a line of its own below it. */
const BLOCK_ID = /^\^[a-z\d-]+\s*$/i;

interface Opening {
  readonly lead: string;
  readonly column: number;
  readonly bullet: string | undefined;
}

function openingOf(line = ''): Opening {
  const [, lead = '', bullet] = OPENING.exec(line) ?? [];
  return { lead, column: lead.replaceAll('\t', '    ').length, bullet };
}

export function lineEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

/**
 * Puts `added` after the passage that starts at `line`: as the first item under a list item, and otherwise as a
 * paragraph of its own.
 */
export function insertionBeside(
  text: string,
  line: number,
  added: string,
  prefersTabs: boolean,
): Replacement {
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  const own = openingOf(lines[line - 1]);
  const end = endOf(lines, line, own);
  const before = lines.slice(0, end).join('');
  const finish = /[\r\n]$/.test(before) ? [] : [''];

  let inserted: string[];
  if (own.bullet === undefined) {
    inserted = ['', own.lead.replace(/>.*/, '') + added, ...(lines[end]?.trim() ? [''] : [])];
  } else {
    const next = openingOf(lines.slice(end).find((each) => /[^\s>]/.test(each)));
    const step = prefersTabs || /^\t+[-*+] /m.test(text) ? '\t' : ' '.repeat(own.bullet.length);
    const hasItems = next.bullet !== undefined && next.column > own.column;
    const sign = /[-*+]/.exec((hasItems && next.bullet) || own.bullet)?.[0] ?? '-';
    inserted = [`${hasItems ? next.lead : own.lead + step}${sign} ${added.replace(/^- /, '')}`];
  }
  return { at: before.length, removed: '', inserted: [...finish, ...inserted, ''].join(lineEndOf(text)) };
}

/** The number of the last line of a list item's own text, or of a paragraph with the list that it leads up to. */
function endOf(lines: readonly string[], first: number, own: Opening): number {
  const isItem = own.bullet !== undefined;
  let end = first;
  let fence: string | undefined;
  for (let at = first; at < lines.length; at++) {
    const line = lines[at] ?? '';
    const marks = FENCE.exec(line)?.[1];
    if (fence === undefined) {
      if (!(isItem ? /[^\s>]/ : /\S/).test(line)) continue;
      const { column, bullet } = openingOf(line);
      const isOtherItem =
        bullet !== undefined && (isItem || (column < own.column && !own.lead.includes('>')));
      const isNested = bullet !== undefined || (column > own.column && !line.startsWith('>'));
      if (isOtherItem || HEADING.test(line) || (at > end && !isNested && (isItem || !BLOCK_ID.test(line))))
        break;
      fence = marks;
    } else if (marks?.startsWith(fence)) {
      fence = undefined;
    }
    end = at + 1;
  }
  return end;
}
