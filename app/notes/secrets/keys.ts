import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';
import { isDummyValue, looksRandom, type Range } from './values.ts';

// Secrets that are known by their shape. Every pattern is bounded, or starts only where a run of its signs does.

/** Every key has such a stretch. A backslash may escape an underscore. */
const STRETCH = /(?<![\w+\\-])[\w+\\-]{20,}/g;
/** Tells a key from most addresses and file names, which are short words joined by signs. */
const NOT_WORDS = /[A-Za-z\d]{14}|[a-z\d][A-Z].{0,8}[a-z\d][A-Z]|^(?:xox|glpat|dckr)/;
/** What may join a stretch to the rest of its key. */
const KEY_SIGN = /[\w.+/=:\\-]/;

/** Keys that secretlint's rules do not know, or know only at one exact length. */
const PREFIXED_KEY = new RegExp(
  `(?<![A-Za-z\\d])(?:${[
    /(?:[sr]k_(?:live|test)|whsec|gh[pousr]|github_pat|npm|hf|gsk|secret|ntn|sbp|do[opr]_v1|r8)_[\w-]{16,}/,
    /(?:sk|xai|pplx|glpat|xox[a-z]|tskey|pypi|GOCSPX|AGE-SECRET-KEY)-[\w-]{16,}/,
    /(?:AIza|ya29\.)[\w-]{30,}|SG\.[\w-]{16,40}\.[\w-]{30,}/,
    /(?<![_-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/, // JSON Web Token
    /(?:bot)?\d{8,10}:AA[\w-]{30,}/, // Telegram
    /(?<=\/api\/webhooks\/\d{17,20}\/)[\w-]{30,}/, // Discord
  ]
    .map(({ source }) => source)
    .join('|')})`,
  'g',
);
/** Not hexadecimal, which is more often a commit or an id. */
const BASE64_WORD = /^[A-Za-z\d][\w+/-]{31,}={0,2}(?=\.?$)/;

const ARMOUR = /[-—–]{0,5} ?(BEGIN|END) [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?(?: ?[-—–]{1,5})?/g;
/** An 8,192-bit key in PGP's armour, with subkeys, is shorter. */
const MAX_KEY_CHARS = 30_000;
/** Line ends, escaped or not, with what quotes or indents a line; then a header or a line of base64. */
const KEY_LINE =
  /((?:[\s>"'`,-]|\\[nr]|<br>){0,80})((?:Proc-Type|DEK-Info|Version|Comment): .{0,100}|[A-Za-z\d+/=]{20,}|[A-Za-z\d+/]{1,19}=)/y;
const KEY_TEXT = /[A-Za-z\d+/=](?:[A-Za-z\d+/=\\ :,-]*[A-Za-z\d+/=])?/g;

/** Up to the last `@`, since people leave one in a password unescaped. A long name alone is a token. */
const USER_INFO = /(?<=:\/\/)(?:[^\s/:@[\]]{0,100}:(?!\d{1,5}\/)[^\s/]{1,200}|[\w-]{20,200})(?=@[\w[])/g;
const CURL_USER = /(?<= (?:-u|--user) ["']?)[\w.@-]{1,100}:(?![\d$]+\b)[^\s"'`]{4,200}/g;

/** API keys and tokens. */
export function* keysIn(text: string): Generator<Range> {
  for (const [index, wordEnd] of suspectsIn(text)) {
    const typed = text.slice(index, wordEnd);
    const word = typed.replaceAll('\\', '');
    const ranges = knownKeysIn(word);
    // In an address or a link, such a word is a document's id.
    const standsAlone = /^[\s"'`*|:=]?$/.test(text.charAt(index - 1));
    const random = standsAlone ? BASE64_WORD.exec(word)?.[0] : undefined;
    if (random !== undefined && looksRandom(random)) ranges.push([0, random.length]);
    if (word === typed) for (const [start, end] of ranges) yield [index + start, index + end];
    else if (ranges.length > 0) yield [index, index + typed.length - Number(typed.endsWith('.'))];
  }
}

/** The words that are worth a closer look. Most notes have none. */
function* suspectsIn(text: string): Generator<Range> {
  let end = 0;
  for (const { 0: stretch, index } of text.matchAll(STRETCH)) {
    if (index < end || !NOT_WORDS.test(stretch)) continue;
    let start = index;
    while (KEY_SIGN.test(text.charAt(start - 1))) start--;
    end = index + stretch.length;
    while (KEY_SIGN.test(text.charAt(end))) end++;
    yield [start, end];
  }
}

function knownKeysIn(word: string): Range[] {
  const prefixed = word
    .matchAll(PREFIXED_KEY)
    .filter(([key]) => NOT_WORDS.test(key))
    .map(({ 0: key, index }): Range => [index, index + key.length]);
  return [...secretlintFindings(word), ...prefixed];
}

/** Private keys in PEM or PGP armour, a line at a time. The armour goes too, or two notes would share its words. */
export function* privateKeysIn(text: string): Generator<Range> {
  if (!text.includes('PRIVATE KEY')) return;
  const marks = [...text.matchAll(ARMOUR)];
  for (const [at, { 0: opening, 1: edge, index }] of marks.entries()) {
    if (edge !== 'BEGIN') continue;
    const start = index + opening.length;
    const next = marks[at + 1];
    const body = text.slice(start, Math.min(next?.index ?? Infinity, start + MAX_KEY_CHARS));
    const lines = keyLinesOf(body);
    // Prose may name the armour.
    if (lines.length === 0) continue;
    yield [index, start];
    const isClosed = next?.[1] === 'END' && next.index === start + body.length;
    const stretches = isClosed ? body.matchAll(KEY_TEXT).map(rangeOf) : lines;
    for (const [from, to] of stretches) yield [start + from, start + to];
    if (isClosed) yield rangeOf(next);
  }
}

/** The lines of a key that a text starts with. */
function keyLinesOf(body: string): Range[] {
  const lines: Range[] = [];
  KEY_LINE.lastIndex = 0;
  for (let line = KEY_LINE.exec(body); line; line = KEY_LINE.exec(body)) {
    lines.push([line.index + (line[1]?.length ?? 0), KEY_LINE.lastIndex]);
  }
  return lines;
}

/** The name and password in an address, or given to curl. */
export function* urlCredentialsIn(text: string): Generator<Range> {
  const patterns = [
    ...(text.includes('@') ? [USER_INFO] : []),
    ...(text.includes('curl ') ? [CURL_USER] : []),
  ];
  for (const match of patterns.flatMap((pattern) => [...text.matchAll(pattern)])) {
    if (!isDummyValue(match[0].slice(match[0].indexOf(':') + 1))) yield rangeOf(match);
  }
}

function rangeOf({ 0: text, index }: RegExpExecArray): Range {
  return [index, index + text.length];
}

/** These need a whole file or several words. keys.ts finds private keys and the credentials in addresses. */
const UNUSED_RULE = /-(?:gcp|privatekey|basicauth|database-connection-string)$/;

let found: Range[] = [];

// secretlint's own runner is asynchronous, and parsing is not. Its rules for text report before they return.
const context: SecretLintRuleContext = {
  sharedOptions: {},
  createTranslator: () => (id) => ({ message: '', messageId: String(id), data: undefined }),
  report: ({ range }) => void found.push(range),
  ignore: () => undefined,
};
const scanners = rules
  .filter(({ meta }) => meta.type === 'scanner' && !UNUSED_RULE.test(meta.id))
  .map((rule) => rule.create(context, { enableIDScanRule: true }));

/** Where secretlint's recommended rules find a service's key or token. */
function secretlintFindings(content: string): Range[] {
  // All of a source that these rules look at.
  const source = { content, filePath: 'note.md', ext: '.md' } as SecretLintSourceCode;
  found = [];
  for (const scanner of scanners) void scanner.file?.(source);
  return found;
}
