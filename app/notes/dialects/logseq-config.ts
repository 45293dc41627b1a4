import { join } from 'node:path';
import { parseEDNString } from 'edn-data';
import { z } from 'zod';
import { LullError } from '../../contract/errors.ts';
import { fold } from '../files/paths.ts';
import { LOGSEQ_CONFIG } from './vault-signs.ts';
import { readExclusionFile, type Filter } from './vault.ts';

/** A string, a regular expression (`#"…"`), a character (`\;`) or a comment. */
const LITERAL = /#?"(?:[^"\\]|\\[^])*"|\\.|;.*/g;

const optionalText = z.string().nullish().catch(null);
const configSchema = z.object({
  hidden: z.array(z.string()).optional(),
  'file/name-format': optionalText,
  'journal/page-title-format': optionalText,
  'date-formatter': optionalText,
  'journal/file-name-format': optionalText,
  'pages-directory': z
    .string()
    .regex(/^\w[^.]*$/)
    .nullish()
    .catch(null),
  'journals-directory': optionalText,
});
export type LogseqConfig = z.infer<typeof configSchema>;

const entriesSchema = z.array(z.tuple([z.string(), z.unknown()]));
const formsSchema = z.array(z.object({ map: entriesSchema })).max(1);

/** The settings of the graph at `top`. Throws if they cannot be read, since they may hide pages. */
export function logseqConfig(top: string): LogseqConfig {
  return readExclusionFile(join(top, LOGSEQ_CONFIG), parseConfig) ?? {};
}

export function logseqFilters(top: string): Filter[] {
  return (logseqConfig(top).hidden ?? [])
    .map((place) => `${fold(place).replace(/^\.?\/|\/$/g, '')}/`)
    .map((place) => (path) => `${fold(path)}/`.startsWith(place));
}

function parseConfig(text: string): LogseqConfig {
  const entries = entriesOf(text);
  // A list that was added by hand may stand beside the empty one that Logseq wrote.
  const lists = entries.filter(([key]) => key === 'hidden').map(([, list]) => list ?? []);
  const hidden = z.array(z.array(z.string())).safeParse(lists).data?.flat();
  if (!hidden) throw new LullError('its :hidden is not a list of paths');
  // The parser passes over a key with no value, which makes a value of the key after it.
  if (lists.length === 0 && /(?<!#_\s*):hidden\s*\[/.test(text.replace(LITERAL, ' '))) {
    throw new LullError('its :hidden is out of place');
  }
  return configSchema.parse({ ...Object.fromEntries(entries), hidden });
}

function entriesOf(text: string): z.infer<typeof entriesSchema> {
  // Logseq's queries may hold regular expressions, which are not EDN.
  const edn = text.replace(LITERAL, (literal) =>
    literal.startsWith(';') ? '' : literal.startsWith('#') ? 'nil' : literal,
  );
  try {
    // In brackets, because the parser would stop after the first form and overlook what follows.
    const forms = parseEDNString(`[${edn}\n]`, { keywordAs: 'string', listAs: 'array', setAs: 'array' });
    return formsSchema.parse(forms)[0]?.map ?? [];
  } catch {
    throw new LullError('it is not one valid EDN map');
  }
}
