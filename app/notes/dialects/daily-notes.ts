import { join } from 'node:path';
import { format } from 'date-fns/format';
import { subDays } from 'date-fns/subDays';
import { z } from 'zod';
import { localDate } from '../../contract/dates.ts';
import { isNotePath, stemOf, withoutExtension } from '../files/paths.ts';
import { maskSecrets } from '../secrets/mask.ts';
import { logseqConfig } from './logseq-config.ts';
import { logseqJournalPath } from './logseq.ts';
import type { Rules } from './rules.ts';
import { LOGSEQ_CONFIG, OBSIDIAN_FOLDER } from './vault-signs.ts';
import { findVault, peek, type Vault } from './vault.ts';

export interface DailyNote {
  readonly path: string;
  /** What it starts with, if it has to be made. */
  readonly opening: string;
}

interface Folder {
  readonly root: string;
  readonly rules: Rules;
  /** The paths of the notes that are read. */
  readonly paths: readonly string[];
}

/** A day's note, by the vault's settings or else by how its dated notes are named. Null if it keeps none. */
export function dailyNoteOf(folder: Folder, day: Date): DailyNote | null {
  const graph = findVault(folder.root, LOGSEQ_CONFIG);
  if (graph) return inFolder(graph, logseqJournalPath(logseqConfig(graph.top), day), '');
  const vault = findVault(folder.root, OBSIDIAN_FOLDER);
  const settings = vault && obsidianDailySettings(vault);
  return settings ? bySettings(folder, vault, settings, day) : byExample(folder, day);
}

/** Null if the note lies outside the part of the vault that is read. */
function inFolder({ prefix }: Vault, given: string | null, opening: string): DailyNote | null {
  const parts = given?.split(/[\\/]/).filter((part) => part !== '') ?? [];
  const path = parts.join('/');
  const isSound = isNotePath(path) && parts.every((part) => !/^\.|[:*?"<>|\p{Cc}]/u.test(part));
  return isSound && path.startsWith(prefix) ? { path: path.slice(prefix.length), opening } : null;
}

const optionalText = z.string().trim().catch('');
const dailySchema = z.object({ folder: optionalText, format: optionalText, template: optionalText });
type DailySettings = z.infer<typeof dailySchema>;
const periodicSchema = z.object({ daily: dailySchema.extend({ enabled: z.literal(true) }) });

/** Those of the Periodic Notes plugin outrank Obsidian's own. */
function obsidianDailySettings({ top }: Vault): DailySettings | undefined {
  const read = (name: string): unknown => {
    try {
      return JSON.parse(peek(join(top, OBSIDIAN_FOLDER, `${name}.json`)));
    } catch {
      return null;
    }
  };
  return (
    periodicSchema.safeParse(read('plugins/periodic-notes/data')).data?.daily ??
    dailySchema.safeParse(read('daily-notes')).data
  );
}

const DAYS_LOOKED_BACK = 400;

function bySettings({ paths }: Folder, vault: Vault, settings: DailySettings, day: Date): DailyNote | null {
  const pattern = settings.format || 'YYYY-MM-DD';
  const noteOn = (date: Date): DailyNote | null => {
    const name = formatAsMoment(date, pattern);
    return inFolder(vault, name && `${settings.folder}/${name}.md`, '');
  };
  const note = noteOn(day);
  if (!note) return null;

  // Obsidian names months and weekdays in the user's language, which only their earlier notes can tell.
  const home = `${settings.folder}/`.replace(/^\/+/, '').slice(vault.prefix.length).replace(/\/+$/, '/');
  const earlier = new Set(paths.filter((path) => path.startsWith(home) && /\d\d/.test(path)));
  const isEnglish = (): boolean =>
    Array.from({ length: DAYS_LOOKED_BACK }).some((_, days) =>
      earlier.has(noteOn(subDays(day, days))?.path ?? ''),
    );
  if (/MMM|dd|Do/.test(pattern.replace(/\[.*?\]/g, '')) && earlier.size > 0 && !isEnglish()) return null;
  return { ...note, opening: filledTemplate(vault, settings.template, stemOf(note.path), day) };
}

/** The vault's template for a daily note, or '' if it has none or one that only its own plugins can fill in. */
function filledTemplate({ top }: Vault, template: string, title: string, day: Date): string {
  if (template === '' || template.split(/[\\/]/).includes('..')) return '';
  const filled = peek(join(top, `${withoutExtension(template)}.md`)).replace(
    /\{\{\s*(date|title)\s*(?::([^{}]+))?\}\}/gi,
    (blank, name: string, pattern?: string) =>
      (pattern
        ? formatAsMoment(day, pattern.trim())
        : /date/i.test(name)
          ? localDate(day.getTime())
          : title) ?? blank,
  );
  return /\{\{|<%/.test(filled) || maskSecrets(filled) !== filled ? '' : filled;
}

/** Moment's tokens for parts of a date, as date-fns writes them. */
const TOKENS: Readonly<Record<string, string>> = {
  ...{ YYYY: 'yyyy', YY: 'yy', Y: 'y', gggg: 'YYYY', GGGG: 'RRRR', Q: 'Q' },
  ...{ MMMM: 'MMMM', MMM: 'MMM', MM: 'MM', M: 'M', ww: 'ww', w: 'w', WW: 'II', W: 'I' },
  ...{ DDDD: 'DDD', DD: 'dd', Do: 'do', D: 'd', dddd: 'EEEE', ddd: 'EEE', dd: 'EEEEEE', E: 'i' },
};
const TOKEN = /\[([^[\]]*)\]|Do|([AaDdEeGgHhkLlMmQSsWwXxYZz])\2*/g;

/** Null for a pattern with a token that is not known here, such as the time of day. */
function formatAsMoment(day: Date, pattern: string): string | null {
  let isKnown = true;
  const text = pattern.replace(TOKEN, (token, literal?: string) => {
    if (literal !== undefined) return literal;
    const own = TOKENS[token];
    isKnown &&= own !== undefined;
    return own
      ? format(day, own, { useAdditionalWeekYearTokens: true, useAdditionalDayOfYearTokens: true })
      : '';
  });
  return isKnown ? text : null;
}

const DATED_PATH = /^((?:.*\/)?(?:[a-z.]+\.)?)(\d{4})([-_.]?)([01]\d)\3([0-3]\d)\.md$/;
/** These are named by their dates too. */
const NOT_DAILY = /meeting|minutes|changelog|release|posts?\b/i;
/** Fewer notes that are named alike are no habit, unless one of them is this recent. */
const HABIT = { notes: 3, days: 14 };

/** Names the day's note as the latest dated one is named, with its folders for the year and the month. */
function byExample({ paths, rules }: Folder, day: Date): DailyNote | null {
  const today = localDate(day.getTime());
  const [year = '', month = '', date = ''] = today.split('-');
  const examples = paths
    .flatMap((path) => {
      const [, start = '', yyyy, sign = '', mm = '', dd] = DATED_PATH.exec(path) ?? [];
      if (yyyy === undefined || NOT_DAILY.test(start)) return [];
      const folders = start.split('/').map((name) => {
        const [, inYear, between = '', inMonth] = new RegExp(`^(${yyyy})?([-_.]?)(${mm})?$`).exec(name) ?? [];
        return inYear || (inMonth && start.includes(yyyy))
          ? `${inYear ? year : ''}${between}${inMonth ? month : ''}`
          : name;
      });
      return { on: `${yyyy}-${mm}-${dd}`, path: `${folders.join('/')}${[year, month, date].join(sign)}.md` };
    })
    .filter(({ on }) => on <= today)
    .sort((one, other) => other.on.localeCompare(one.on));
  const alike = Map.groupBy(examples, ({ path }) => path);
  const recently = localDate(subDays(day, HABIT.days).getTime());
  const found = examples.find(
    ({ on, path }) => on >= recently || (alike.get(path)?.length ?? 0) >= HABIT.notes,
  );
  return found ? { path: found.path, opening: rules.layOut(today, []) } : null;
}
