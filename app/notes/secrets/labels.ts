import { looksGenerated, restOfLine, valueAt, type Bar, type Range } from './values.ts';

// Secrets that are known by what they are called. Each label costs a look at a bounded stretch after it.

/** The most that a label of each kind says about its value. Where several start at one place, the first counts. */
const KINDS: readonly (readonly [Bar, RegExp])[] = [
  ['generated', /passwords|passwörter|credentials?|login|recovery codes?|backup codes?/],
  ['any', /pass(?:word|wd|[ _-]?phrase|code|wort)|pwd?|psk|(?:seed|recovery)[ _-]phrase/],
  ['any', /kennwort|mot de passe|mdp|contraseña|senha|wachtwoord|lösenord|hasło|parola|пароль/],
  ['any', /密码|密碼|口令|パスワード|暗証番号|비밀번호/],
  ['generated', /pin(?:[ -]?code)?|pass|clave|(?:door|gate|alarm|safe|access) code/],
  ['generated', /(?:api|licen[cs]e|wi-?fi|wpa2?)[ _-]?keys?|client[ _-]?secret/],
  ['key', /(?:access|secret|private|encryption|recovery)[ _-]?keys?/],
  ['key', /tokens?|secrets?|bearer|authorization|signature|密钥|密鑰|秘钥|令牌|トークン|токен/],
  ['long', /key|sig/],
];
const ANY_KIND = KINDS.map(([, { source }]) => `(${source})`).join('|');
const LABEL = new RegExp(`(?:${ANY_KIND})(?!(?<=[a-zа-я])[a-zа-я])`, 'gi');
/** So short a label is part of many words: `spin`, `monkey`. Longer ones also end `PGPASSWORD` and `Routerpasswort`. */
const SHORT_LABEL = /^[a-z]{2,5}$/i;

/** The end of bold, code, a quotation or a link round the label. */
const CLOSERS = String.raw`(?:[*_\x60"'”\]]|==(?=[ :])|</\w{1,6}>){0,6}`;
const SIGN = String.raw`[ \t]*(?::(?!//):?=?|=>?|：|->|→)|[ \t]+[-–—](?= )`;
const VERB = String.raw` (?:is|was|are|will be|(?:(?:is |was |has been )?(?:changed|set|reset) )?to)(?: (?:now|still|just|always))?(?: ?:|(?= |$))`;
const FOREIGN_VERB = String.raw` (?:ist|lautet|est|es|é|è|är|это)(?: ?:|(?= ))| ?(?:就?是|[设改]?[为為]|は|는)[:：]?`;
/** What the secret is for: `password for the guest network`, `password (old)`. */
const PURPOSE = String.raw` ?\([^()]{1,40}\)| (?:for|of|to|on|at|für|de|du|del|da|do|pour|para|voor|от|для)(?: [^\s:=]{1,40}){1,5}?`;
/** The rest of a name: `PASSWORD_PROD`, `Passwort WLAN`. */
const SUFFIX = String.raw`[ _-]?\d|[ _-](?!manager|policy|hash|length|reset|id\b|url|file|path|name|type)[\p{L}\d_-]{1,20}`;
const JOINT =
  `${CLOSERS}(?:(?<sign>${SIGN})|(?<verb>${VERB})|(?<foreign>${FOREIGN_VERB}))` +
  String.raw`(?:[*_]{1,3}(?=\s|$)|</\w{1,6}>)?[ \t]*(?:(?:basic|bearer|token) +)?`;
/** What stands between a label and its value. "The password to …" may go on in either way. */
const GAPS = ['', `${CLOSERS}(?:(?<purpose>${PURPOSE})|(?<suffix>${SUFFIX}))`].map(
  (qualifier) => new RegExp(`^${qualifier}${JOINT}`, 'iu'),
);
const BARE_GAP = new RegExp(String.raw`^(?:['’]s(?= )|${CLOSERS}(?:[,?](?= ))?)[ \t]*`);
const NAMED_AFTERWARDS = /([^\s"'`*]{4,80})["'`*]{0,2} (?:is|as) (?:the|my|our|your)(?: [\w-]{1,20}){0,2} $/d;
/** The name before a password: `bob / `, `bob:`. */
const USER_NAME = /^`?[\w.@+-]{1,60}`?(?: ?\/ ?|:(?!\/))/;

/** YAML's sign for a value on the next lines, or nothing. */
const LINE_END = /^(?:[|>][+-]?)?[ \t]*$/;
const ITEM = /^[ \t>]*(?:(?:[-*+]|\d{1,3}\.) +)?/;
const ITEM_NAME = /^[^:]{1,40}::?[*_]{0,2} +/;
const MAX_ITEMS = 100;

const TABLE_RULE = /^[ \t>]*\|?[ \t]*:?-+:?[ \t]*\|[ \t|:-]*$/;
const CELL = /(?:\[\[[^[\]]{1,300}\]\]|\\\||[^|]){1,1000}/g;
const CELL_END = /^[*_`:\s]*(?:\([^()]*\)[*_\s]*)?$/;

interface Label {
  readonly start: number;
  readonly end: number;
  readonly bar: Bar;
}

/** The values that a text labels as passwords, keys or tokens. */
export function labelledValuesIn(text: string): Range[] {
  const ranges: Range[] = [];
  let hasLabel = false;
  let done = 0;
  for (const label of labelsIn(text)) {
    hasLabel = true;
    if (label.start < done) continue;
    for (const range of [...valueBefore(text, label), ...valuesAfter(text, label)]) {
      ranges.push(range);
      done = Math.max(done, range[1]);
    }
  }
  return hasLabel && text.includes('|') ? [...ranges, ...valuesInTables(text)] : ranges;
}

function* labelsIn(text: string): Generator<Label> {
  for (let match = labelFrom(text, 0); match; match = labelFrom(text, match.index + match[0].length)) {
    const { 0: word, index: start } = match;
    const end = start + word.length;
    const isCamelCase = /^[a-z][A-Z][a-z]/.test(text.charAt(start - 1) + word);
    const startsInWord =
      SHORT_LABEL.test(word) && /\p{sc=Latin}/u.test(text.charAt(start - 1)) && !isCamelCase;
    const bar = KINDS[match.indexOf(word, 1) - 1]?.[0];
    if (bar && !startsInWord) yield { start, end, bar };
  }
}

/** Unlike `matchAll`, makes no copy of the pattern, which costs more than searching a short note. */
function labelFrom(text: string, start: number): RegExpExecArray | null {
  LABEL.lastIndex = start;
  return LABEL.exec(text);
}

function valuesAfter(text: string, label: Label): Range[] {
  const line = restOfLine(text, label.end);
  const gaps = GAPS.map((pattern) => pattern.exec(line)).filter((gap) => gap !== null);
  const bare = label.end + (BARE_GAP.exec(line)?.[0].length ?? 0);
  const start = gaps[0] ? label.end + gaps[0][0].length : bare;
  if (LINE_END.test(line.slice(start - label.end))) return valuesBelow(text, label, start, gaps.length > 0);

  // The first reading that finds a value counts.
  const readings = gaps.map((gap) => valuesPast(text, label, gap));
  const beside = valueBeside(text, label, bare);
  return readings.find((values) => values.length > 0) ?? (beside ? [beside] : []);
}

function valuesPast(text: string, label: Label, gap: RegExpExecArray): Range[] {
  const start = label.end + gap[0].length;
  const before = text.slice(Math.max(0, label.start - 30), label.start);
  const isQuery = gap[0].endsWith('=') && /[?&;][\w.-]*$/.test(before);
  const mayFollowName = !isQuery && label.bar !== 'key' && label.bar !== 'long';
  const name = mayFollowName ? USER_NAME.exec(restOfLine(text, start))?.[0] : undefined;
  return [
    valueAt(text, start, barAfter(label.bar, gap), isQuery),
    name === undefined ? undefined : valueAt(text, start + name.length, 'generated'),
  ].filter((value) => value !== undefined);
}

/** Only a plain `password: …` is sure to be followed by the password. */
function barAfter(bar: Bar, { groups = {} }: RegExpExecArray): Bar {
  if (bar !== 'any') return bar;
  const { purpose, suffix, sign, verb, foreign } = groups;
  if (suffix !== undefined || foreign !== undefined || /^ to|[-–—]$/.test(verb ?? sign ?? ''))
    return 'generated';
  return purpose !== undefined || verb !== undefined ? 'rare' : 'any';
}

/** With nothing but a space between: `--password hunter2`, `Bearer …`. Chinese needs no space. */
function valueBeside(text: string, label: Label, start: number): Range | undefined {
  const { bar } = label;
  const before = text.slice(Math.max(0, label.start - 60), label.end);
  // On its own, "pass" is a verb.
  if (/pass$/i.test(before) && !/user|login|-pass$/i.test(before)) return undefined;
  if (!/[ \t\u3000-\u9fff]/.test(text.charAt(start - 1))) return undefined;
  const isCode = bar === 'any' && text[start] === '`' && !text.slice(label.end, start).includes(',');
  const value = valueAt(text, start, isCode ? 'rare' : bar === 'any' ? 'generated' : bar);
  // "the login 2024" and "passwords 2019-2024" are about years.
  return value && !/^(?:(?:19|20)\d\d-?)+$/.test(text.slice(...value)) ? value : undefined;
}

/** "Use hunter2 as the password." */
function valueBefore(text: string, { start, bar }: Label): Range[] {
  if (bar !== 'any') return [];
  const from = Math.max(0, start - 140);
  const before = text.slice(from, start);
  const match = / (?:is|as) (?:the|my|y?our) /.test(before) ? NAMED_AFTERWARDS.exec(before) : null;
  const value = match && looksGenerated(match[1] ?? '') && valueAt(text, from + match.index, 'generated');
  return value ? [value] : [];
}

/** A label that ends its line, as a heading or the key of a list does, speaks for the items under it. */
function valuesBelow(text: string, label: Label, start: number, isField: boolean): Range[] {
  const ranges: Range[] = [];
  const weakBar = label.bar === 'any' ? 'generated' : label.bar;
  let at = start + restOfLine(text, start).length + 1;
  const isBlockScalar = /^[|>]/.test(text.charAt(start));
  for (let count = 0, misses = 0; count < MAX_ITEMS && misses < 3 && at < text.length; count++) {
    const line = restOfLine(text, at);
    const indent = ITEM.exec(line)?.[0].length ?? 0;
    const name = ITEM_NAME.exec(line.slice(indent))?.[0].length ?? 0;
    const isFirst = isField && ranges.length === 0 && name === 0;
    const isAlone = /^\S*\s*$/.test(line.slice(indent + name));
    const firstBar = isBlockScalar ? 'any' : isAlone ? 'rare' : weakBar;
    const bar = isFirst && label.bar === 'any' ? firstBar : weakBar;
    // A line that is not indented and has a name of its own is the next field.
    const isItem = isFirst || (isAlone && (name === 0 || indent > 0));
    const value = isItem ? valueAt(text, at + indent + name, bar) : undefined;
    if (value) ranges.push(value);
    else if (!/^(?:```\w*)?\s*$/.test(line)) break;
    misses = value ? 0 : misses + 1;
    at += line.length + 1;
  }
  return ranges;
}

/** The cells under a labelled heading, and those to the right of a label. */
function* valuesInTables(text: string): Generator<Range> {
  const lines = text.split('\n');
  let columns: (Bar | undefined)[] = [];
  let offset = 0;
  for (const [row, line] of lines.entries()) {
    const cells = line.includes('|') ? [...line.matchAll(CELL)] : [];
    const labels = cells.map(([cell]) => barOfCell(cell));
    const isHead = cells.length > 0 && TABLE_RULE.test(restOfLine(lines[row + 1] ?? '', 0));
    if (isHead || cells.length === 0) columns = [];
    for (const [at, { 0: cell, index }] of cells.entries()) {
      const beside = labels[at - 1];
      const bar = columns[at] ?? (isHead && beside === 'any' ? 'generated' : beside);
      const value = bar && valueAt(cell.trim(), 0, bar);
      const start = offset + index + cell.length - cell.trimStart().length;
      if (value) yield [start + value[0], start + value[1]];
    }
    if (isHead) columns = labels;
    offset += line.length + 1;
  }
}

function barOfCell(cell: string): Bar | undefined {
  const words = cell.trim();
  if (words.length > 40) return undefined;
  return labelsIn(words).find(({ end }) => CELL_END.test(words.slice(end)))?.bar;
}
