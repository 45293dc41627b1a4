import type { MarkdownIt, StateBlock } from 'markdown-it';

// An admonition is a box of prose. Its type is scaffolding; its title and body are read.

/** MkDocs: `!!! tip "Title"`, `??? note` or the tab `=== "Title"`, above an indented body. */
const INDENTED =
  /^(?:(?:!!!|\?\?\?\+?) ?[\w-]+(?:(?: [a-z-]+){0,3} "(.*)"| inline(?: end)?| (\S.*))?|===[+!]{0,2} "(.*)") ?$/;
/** With no body, only these tell an admonition from an exclamation. */
const USUAL_TYPE = /^\S{3,4} ?(?:note|tip|info|warning|danger|caution|important|example|quote)\b/;
/** Docusaurus, VitePress, Quarto and others: `:::tip Title`, `::: {.callout-note}` or `/// tip | Title`, and their ends. */
const EDGE =
  /^(?::{3,}|\/{3,}(?= *$| +[\w-]+ *(?:\||$))) *(?:\{[^{}]*\}|[\w-]+)?(?: *\|)? *(?:\[(.*)\]|([^{\s].*))?(?:\{.*\})?\s*$/;
/** The language of a fence that holds prose, in Obsidian's Admonition plugin and in MyST. */
const PROSE_FENCE =
  /^(?:ad-[\w-]+|\{(?:admonition|attention|caution|danger|error|hint|important|note|seealso|tip|warning)\})\s*(.*)/;
const OPTION = /^(?:title|collapse|icon|color|:[a-z-]+):[ \t]*/;
const BODY_INDENT = 4;

export function addAdmonitions({ block: { ruler } }: MarkdownIt): void {
  ruler.after('code', 'admonition', admonition, { alt: ['paragraph', 'reference', 'blockquote'] });
}

function admonition(state: StateBlock, line: number, endLine: number, silent: boolean): boolean {
  const start = (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);
  const sign = state.src.charAt(start);
  if (state.src[start + 2] !== sign || !'!?=:/'.includes(sign)) return false;
  const pattern = sign === ':' || sign === '/' ? EDGE : INDENTED;
  const typed = state.src.slice(start, state.eMarks[line]).replace(/[ \t]+/g, ' ');
  const match = pattern.exec(typed);
  if (!match) return false;
  const indent = (state.sCount[line] ?? 0) + BODY_INDENT;
  const hasBody = pattern === INDENTED && (state.sCount[state.skipEmptyLines(line + 1)] ?? 0) >= indent;
  if (pattern === INDENTED && !hasBody && !USUAL_TYPE.test(typed)) return false;
  if (silent) return true;

  const title = state.push('inline', '', 0);
  title.content = match.slice(1).join('');
  title.map = [line, line + 1];
  state.line = line + 1;
  if (hasBody) readIndented(state, indent, endLine);
  return true;
}

function readIndented(state: StateBlock, indent: number, endLine: number): void {
  let end = state.line;
  while (end < endLine && (state.isEmpty(end) || (state.sCount[end] ?? 0) >= indent)) end++;
  const { blkIndent, listIndent, lineMax } = state;
  Object.assign(state, { blkIndent: indent, listIndent: -1, lineMax: end, level: state.level + 1 });
  state.md.block.tokenize(state, state.line, end);
  Object.assign(state, { blkIndent, listIndent, lineMax, level: state.level - 1, line: end });
}

/** What a fence holds, if that is an admonition. `body` starts on the line after the fence's own. */
export function fencedAdmonition(info: string, content: string): { title: string; body: string } | null {
  const opening = PROSE_FENCE.exec(info.trim());
  if (!opening) return null;
  const lines = content.split('\n');
  const options = lines.splice(
    0,
    lines.findIndex((line) => !OPTION.test(line)),
  );
  const title = options.find((line) => line.startsWith('title:'))?.replace(OPTION, '') ?? opening[1] ?? '';
  return { title, body: '\n'.repeat(options.length) + lines.join('\n') };
}
