import { createHash } from 'node:crypto';
import { lstatSync, readFileSync } from 'node:fs';
import { describeCard, listInWords, pathInWords } from '../../contract/fragment-wording.ts';
import { endsOf, type ResonanceFragment } from '../../contract/fragment.ts';
import { removeFile, replaceFile } from '../../home/files.ts';
import { LULL_MARK } from '../../notes/files/not-memory.ts';

/** Whatever could start markup, a link, a tag, a mention or a property in some note app. */
const MARKUP =
  /[\\`*[\]<>#|~^$%{}@=&]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=\()\(|:(?=\/\/)|(?<=:):|(?<=www)\./giu;

/** Text from a note or a model, as one line of Markdown that reads the same and does nothing. */
export function inert(text: string): string {
  return text.replace(/\s+/g, ' ').trim().replace(MARKUP, '\\$&');
}

interface LoggedEpisode {
  readonly time: string;
  readonly resonances: readonly ResonanceFragment[];
}

function renderPair(pair: ResonanceFragment): string {
  const path = inert(pathInWords(pair)) || 'none; only their words join them';
  return `- **${inert(describeCard(pair).title)}** (${pair.score.toFixed(3)})\n  path: ${path}`;
}

function renderEpisode({ time, resonances }: LoggedEpisode): string {
  const starts = new Set(resonances.map((pair) => `*${inert(endsOf(pair)[0].title)}*`));
  return [
    `## ${time} — idle dream`,
    '',
    `Started cold from ${listInWords([...starts])}, drawn by chance.`,
    'Pairs that no link joins yet:',
    '',
    ...resonances.map(renderPair),
    '',
    'Raw: these are proposals, not findings.',
  ].join('\n');
}

/** A day's dream-log, or null if there is nothing to show. */
export function renderDreamLog(date: string, episodes: readonly LoggedEpisode[]): string | null {
  const blocks = episodes.filter(({ resonances }) => resonances.length > 0).map(renderEpisode);
  return blocks.length === 0 ? null : `# Dreams of ${date}\n\n${blocks.join('\n\n')}\n`;
}

const SEAL = /\n<!-- seal: (\w+) -->\n$/;

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

/** Text that Lull will never read back as a note. */
export function marked(text: string): string {
  return `${LULL_MARK}\n\n${text}`;
}

/** Writes text with a closing checksum, by which Lull knows later that nobody has edited it. Null removes the file. */
export function replaceSealed(file: string, text: string | null): void {
  if (text === null) return removeFile(file);
  const body = marked(text);
  replaceFile(file, `${body}\n<!-- seal: ${digest(body)} -->\n`);
}

/** Nothing is there, or only a file that Lull wrote and nobody has changed. */
export function isReplaceable(file: string): boolean {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return true;
  if (!stats.isFile()) return false;
  const text = readFileSync(file, 'utf8');
  const seal = SEAL.exec(text);
  return seal !== null && seal[1] === digest(text.slice(0, seal.index));
}
