import type { Env, StateInline } from 'markdown-it';
import type { Syntax } from './parsed.ts';

/** What the inline rules know of the note that they are in. */
export interface NoteEnv extends Env {
  readonly syntax: Syntax;
  /** Whether a text occurs anywhere after the block being read. */
  readonly comesLater: (text: string) => boolean;
  /** What will end the unseen stretch that an earlier block left open. */
  closer: string | null;
  /** The text of comments, where a tag still excludes the note. */
  readonly comments: string[];
  /** Embedded pictures and the like. They show no words, but `photo.png` may have a note, `photo.png.md`. */
  readonly attachments: string[];
}

export function envOf(state: StateInline): NoteEnv {
  return state.env as NoteEnv;
}

/** How each stretch that a reader does not see as words begins, and what ends it. */
const STRETCHES: readonly (readonly [opener: RegExp, closer: string])[] = [
  [/<!-- openclaw:dreaming:(light|rem|deep):start -->/y, '<!-- openclaw:dreaming:$1:end -->'],
  [/<!--/y, '-->'],
  [/%%/y, '%%'],
  [/\$\$/y, '$$$$'],
  [/\\begin\{((?:equation|align|aligned|gather|multline|eqnarray)\*?)\}/y, '\\end{$1}'],
  [/<%/y, '%>'],
  [/<(pre|code|script|style|svg)(?:\s[^<>]*)?(?<!\/)>/y, '</$1>'],
  [/<iframe\b/y, '</iframe>'],
  [/#\+BEGIN_(SRC|QUERY|COMMENT|EXAMPLE|EXPORT)\b/y, '#+END_$1'],
  [/:LOGBOOK:/y, ':END:'],
  [/\{%-? *(comment|highlight|capture|codeblock)\b[^{}]{0,200}%\}/y, '{% end$1 %}'],
  [/\{\{([<%]) *(highlight|mermaid|math|katex|comment)\b[^{}]{0,200}(?<!\/)([>%])\}\}/y, '{{$1 /$2 $3}}'],
  [/\{\/\*/y, '*/}'],
];
const MAY_OPEN = /<|%%|\$\$|#\+|:L|\\b|\{[{%/]/y;
const COMMENT_CLOSERS = new Set(['-->', '%%']);

/** Where each closer last occurs in a block, so that many openers do not each search to its end. */
const lastClosers = new WeakMap<StateInline, Map<string, number>>();

/** Skips a comment, formula, script or the like. One that outlasts its block sets `env.closer`. */
export function unseenStretch(state: StateInline, silent: boolean): boolean {
  MAY_OPEN.lastIndex = state.pos;
  if (!MAY_OPEN.test(state.src)) return false;
  for (const [pattern, template] of STRETCHES) {
    pattern.lastIndex = state.pos;
    const opener = pattern.exec(state.src)?.[0];
    if (opener === undefined) continue;
    pattern.lastIndex = 0;
    return skip(state, state.pos + opener.length, opener.replace(pattern, template), silent);
  }
  return false;
}

function skip(state: StateInline, from: number, closer: string, silent: boolean): boolean {
  const env = envOf(state);
  const known = lastClosers.get(state) ?? new Map<string, number>();
  const last = known.get(closer) ?? state.src.lastIndexOf(closer);
  lastClosers.set(state, known.set(closer, last));

  const closes = last >= from;
  if (!closes && (silent || !outlastsBlock(state, closer))) return false;
  const end = closes ? state.src.indexOf(closer, from) : state.posMax;
  if (!silent && COMMENT_CLOSERS.has(closer)) env.comments.push(state.src.slice(from, end));
  if (!closes) env.closer = closer;
  state.pos = Math.min(end + closer.length, state.posMax);
  return true;
}

/** A comment that opens a line runs on, even to the end of the note. Others may be stray signs: `100%%`. */
function outlastsBlock(state: StateInline, closer: string): boolean {
  const before = state.src[state.pos - 1] ?? '\n';
  if (COMMENT_CLOSERS.has(closer)) {
    return before === '\n' || ((before === ' ' || closer === '-->') && envOf(state).comesLater(closer));
  }
  return before === '\n' && envOf(state).comesLater(closer);
}

/** What is left of a block once the unseen stretch that was open before it has ended. */
export function afterUnseen(content: string, env: NoteEnv): string {
  if (env.closer === null) return content;
  const end = content.indexOf(env.closer);
  if (COMMENT_CLOSERS.has(env.closer)) env.comments.push(end < 0 ? content : content.slice(0, end));
  if (end < 0) return '';
  const rest = content.slice(end + env.closer.length);
  env.closer = null;
  return rest;
}
