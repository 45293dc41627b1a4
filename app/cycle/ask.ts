import { z } from 'zod';
import type { CompletionRequest, Model } from '../contract/model.ts';
import { languageName } from '../text/language.ts';
import { fillPrompt, type Prompts, type Slots } from './prompt.ts';

/** What it takes to put a question to the model. */
export interface Asker {
  readonly model: Model;
  readonly prompts: Prompts;
  readonly signal: AbortSignal;
}

export interface Question extends Omit<CompletionRequest, 'system' | 'user' | 'jsonSchema'> {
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
export function refuse({ tokens, seconds }: Answer<unknown>, problem: string): Answer<never> {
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
