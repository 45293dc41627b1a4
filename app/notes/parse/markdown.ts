import markdownIt, { type StateBlock, type Token } from 'markdown-it';
import { addAdmonitions } from './admonitions.ts';
import { addInlineRules } from './inline-rules.ts';

/** markdown-it drops whatever follows its hundredth level, and recurses until then. */
const MAX_LEVEL = 60;
const LEAVES = new Set(['inline', 'heading_open', 'fence', 'code_block']);

export const BULLET = /^[ \t]*(?:[-*+]|\d{1,9}[.)])(?:[ \t]+|$)/;

/**
 * Blocks of HTML are off because people write links inside them, and tables because the pipe of a
 * `[[target|label]]` would end its cell: both are read as paragraphs.
 */
export const markdown = markdownIt({ html: true }).disable(['html_block', 'table', 'linkify']);

// Nothing is rendered, so addresses stay as they were typed.
markdown.normalizeLink = (address) => address;
markdown.normalizeLinkText = (address) => address;
markdown.validateLink = () => true;

markdown.block.ruler.before('code', 'too_deep', tooDeep);
markdown.block.ruler.before('code', 'indented_outline', indentedOutline);
addAdmonitions(markdown);
addInlineRules(markdown);

/** Keeps only the tokens that hold text, which are a fifth of an outline's. */
markdown.block.State = class extends markdown.block.State {
  override push(...token: Parameters<StateBlock['push']>): Token {
    const pushed = super.push(...token);
    if (!LEAVES.has(pushed.type)) this.tokens.pop();
    return pushed;
  }
};

function lineAt(state: StateBlock, line: number): string {
  return state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]);
}

function tooDeep(state: StateBlock, line: number): boolean {
  if (state.level < MAX_LEVEL) return false;
  const token = state.push('inline', '', 0);
  token.content = lineAt(state, line).replace(/^[\s>*+-]+/, '');
  token.map = [line, line + 1];
  state.line = line + 1;
  return true;
}

/** Outliners indent bullets under a heading, where CommonMark would see code. */
function indentedOutline(state: StateBlock, line: number, endLine: number): boolean {
  const { blkIndent, listIndent } = state;
  const indent = state.sCount[line] ?? 0;
  if (indent - blkIndent < 4 || !BULLET.test(lineAt(state, line))) return false;
  Object.assign(state, { blkIndent: indent, listIndent: -1, level: state.level + 1 });
  state.md.block.tokenize(state, line, endLine);
  Object.assign(state, { blkIndent, listIndent, level: state.level - 1 });
  return true;
}
