import { z } from 'zod';
import { LullError } from '../contract/errors.ts';
import type { CompletionRequest, Model } from '../contract/model.ts';
import { languageName } from '../text/language-name.ts';

/** What it takes to put a question to the model. */
export interface Asker {
  readonly model: Model;
  readonly prompts: Prompts;
  readonly signal: AbortSignal;
}

interface Question extends Omit<CompletionRequest, 'system' | 'user' | 'jsonSchema'> {
  /** The name of a prompt file. Beside `slots` it may use `{{language}}`, the language that they are in. */
  readonly prompt: string;
  readonly slots: Slots;
}

export type Answer<Value> = { readonly tokens: number; readonly seconds: number } & (
  { readonly ok: true; readonly value: Value } | { readonly ok: false; readonly problem: string }
);

export function requestFor(prompts: Prompts, { prompt, slots, ...sampling }: Question): CompletionRequest {
  const language = languageName(Object.values(slots).flat().join('\n'));
  return { ...fillPrompt(prompts, prompt, { language, ...slots }), ...sampling };
}

/** Asks for a reply of the given shape. One bad reply is an answer; a model that cannot be used throws. */
export async function ask<Schema extends z.ZodObject>(
  { model, prompts, signal }: Asker,
  question: Question,
  schema: Schema,
): Promise<Answer<z.output<Schema>>> {
  const request = { ...requestFor(prompts, question), jsonSchema: z.toJSONSchema(schema) };
  const { text, cutOff, tokens, seconds } = await model.complete(request, signal);
  const reply = schema.safeParse(parseObject(text));
  if (reply.success) return { ok: true, value: reply.data, tokens, seconds };
  return { ok: false, problem: problemWith(text, cutOff), tokens, seconds };
}

/** Turns down a reply that had the right shape. */
export function refuseReply({ tokens, seconds }: Answer<unknown>, problem: string): Answer<never> {
  return { ok: false, problem, tokens, seconds };
}

/** A server that ignores the schema tends to put the object in a code fence. */
function parseObject(text: string): unknown {
  try {
    return JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
  } catch {
    return undefined;
  }
}

function problemWith(text: string, cutOff: boolean): string {
  if (cutOff) return "The model's reply was cut off.";
  return text.trim() === ''
    ? "The model's reply was empty."
    : "The model's reply was not in the form asked for.";
}

/** Gives the text of `prompts/NAME.md`, or of the user's own version of it. */
export type Prompts = (name: string) => string;

/** What fills each `{{slot}}`. A list becomes numbered lines, from 1. */
export type Slots = Readonly<Record<string, string | readonly string[]>>;

/** A prompt file holds the instructions, a line of `---`, and then the message with its slots. */
export function fillPrompt(prompts: Prompts, name: string, slots: Slots): { system: string; user: string } {
  const [system = '', ...message] = prompts(name).split(/^---\s*$/m);
  if (message.length === 0) {
    throw new LullError(
      `The prompt ${name}.md needs a line of --- between its instructions and its message.`,
    );
  }
  // One pass, so that a note which itself says `{{slot}}` is left as it is.
  const fill = (template: string): string =>
    template.trim().replace(/\{\{\s*(\w+)\s*\}\}/g, (_, slot: string) => {
      const value = Object.hasOwn(slots, slot) ? slots[slot] : undefined;
      if (value === undefined) {
        const known = Object.keys(slots).join(', ');
        throw new LullError(`The prompt ${name}.md asks for {{${slot}}}, but its slots are: ${known}.`);
      }
      return typeof value === 'string'
        ? asData(value)
        : value.map((item, index) => `${index + 1}. ${asData(item)}`).join('\n');
    });
  return { system: fill(system), user: fill(message.join('---')) };
}

/**
 * Servers read markers such as `<|im_start|>` and `[INST]` as the start of a new turn wherever they stand.
 * Without them, and on one line, a note can neither open a turn nor close the tag that it is quoted in.
 */
function asData(text: string): string {
  return text
    .replace(/<(?=\S)/g, '‹')
    .replace(/\[(?=\/?[A-Z_]+\])/g, '(')
    .replace(/\s+/g, ' ')
    .trim();
}

/** A model that begins with this many unusable replies is not asked for more. */
const PATIENCE = 4;

export interface ReplyCounter {
  readonly count: (answer: Answer<unknown>) => void;
  /** Fails the step if no reply was usable, and otherwise says how many were not. */
  readonly finish: () => string | undefined;
}

/** Keeps track of one step's replies, so that a stray bad one is borne and a model that gives only those is not. */
export function countReplies(): ReplyCounter {
  const problems: string[] = [];
  let total = 0;
  const failIfAllBad = (): void => {
    if (problems.length === total && problems[0] !== undefined) throw new LullError(problems[0]);
  };
  return {
    count(answer) {
      total += 1;
      if (!answer.ok) problems.push(answer.problem);
      if (total === PATIENCE) failIfAllBad();
    },
    finish() {
      failIfAllBad();
      return problems.length === 0
        ? undefined
        : `${problems.length} of ${total} replies were unusable. ${problems[0]}`;
    },
  };
}
