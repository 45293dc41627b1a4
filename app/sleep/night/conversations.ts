import { readdirSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { parseJson } from '../../model/http.ts';
import { maskSecrets } from '../../notes/secrets/mask.ts';

const blockSchema = z.object({ type: z.string(), text: z.string().optional() });

/** Claude Code's format is its own and may change, so any line that is not plainly a turn is passed over. */
const turnSchema = z.object({
  type: z.enum(['user', 'assistant']),
  timestamp: z.iso.datetime({ offset: true }),
  message: z.object({ content: z.union([z.string(), z.array(blockSchema)]) }),
  isMeta: z.literal(false).optional(),
  isSidechain: z.literal(false).optional(),
  isCompactSummary: z.literal(false).optional(),
  isApiErrorMessage: z.literal(false).optional(),
});

/** What the program puts into a turn, such as `<command-name>`, `<bash-stdout>` and `<system-reminder>`. */
const MARKUP = /<([a-z]+(?:[-_][a-z]+)+)>[^]*?(?:<\/\1>|$)|\[Request interrupted[^\]]*\]/g;
const CODE = /```[^]*?(?:```|$)/g;

interface Said {
  readonly text: string;
  readonly writtenMs: number;
  readonly speaker: 'user' | 'assistant';
}

/** The transcripts in a folder, or in its project folders. Those of sub-agents lie deeper. */
export function findTranscripts(folder: string): { file: string; changedMs: number }[] {
  return list(folder)
    .flatMap((path) => (statSync(path, { throwIfNoEntry: false })?.isDirectory() ? list(path) : [path]))
    .filter((path) => path.endsWith('.jsonl'))
    .map((file) => ({ file, changedMs: statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }));
}

function list(folder: string): string[] {
  return readdirSync(folder).map((name) => join(folder, name));
}

/** The paragraphs that the user and the assistant wrote to each other, without tools, thinking, code or secrets. */
export async function readTranscript(file: string, signal: AbortSignal): Promise<Said[]> {
  const said: Said[] = [];
  const handle = await open(file);
  try {
    for await (const line of handle.readLines()) {
      signal.throwIfAborted();
      const turn = turnSchema.safeParse(parseJson(line.trim())).data;
      if (turn === undefined) continue;
      const [speaker, writtenMs] = [turn.type, Date.parse(turn.timestamp)];
      said.push(...paragraphsOf(turn.message.content).map((text) => ({ text, writtenMs, speaker })));
    }
  } finally {
    await handle.close();
  }
  return said;
}

function paragraphsOf(content: string | z.infer<typeof blockSchema>[]): string[] {
  const texts =
    typeof content === 'string'
      ? [content]
      : content.flatMap(({ type, text }) => (type === 'text' ? (text ?? []) : []));
  return texts
    .map((text) => text.replaceAll('\r\n', '\n').replace(MARKUP, '').replace(CODE, '\n\n'))
    .flatMap((text) => maskSecrets(text).split(/\n\s*\n/))
    .map((paragraph) => paragraph.trim())
    .filter((paragraph) => paragraph !== '');
}
