import { createParser } from 'eventsource-parser';
import { z } from 'zod';
import { ModelError } from '../contract/model.ts';
import { thinksAloud } from './backend.ts';
import { parseJson, readJson, type HttpReply } from './http.ts';

/** No model averages this; a reply that does has passed `max_tokens`, and is not waited for. */
const MAX_CHARACTERS_PER_TOKEN = 16;

const maybeText = z.string().nullish();
/** Mistral's thinking models send a list of pieces, of which only the answer's have a text. */
const piecesSchema = z
  .array(z.object({ text: maybeText }))
  .transform((pieces) => pieces.map(({ text }) => text ?? '').join(''));
const messageSchema = z.object({
  content: maybeText.or(piecesSchema),
  refusal: maybeText,
  reasoning: maybeText,
  reasoning_content: maybeText,
});

const usageSchema = z.object({
  total_tokens: z.int().positive(),
  prompt_tokens: z.int().nullish(),
  completion_tokens: z.int().nullish(),
  completion_tokens_details: z.object({ reasoning_tokens: z.int().nullish() }).nullish(),
});
type Usage = z.infer<typeof usageSchema>;

/** A whole reply, or one event of a streamed one. */
const partSchema = z.object({
  choices: z.array(
    z.object({ message: messageSchema.nullish(), delta: messageSchema.nullish(), finish_reason: maybeText }),
  ),
  usage: usageSchema.nullish().catch(null),
});

interface ServerCompletion {
  readonly content: string;
  /** The model has thought first, aloud or unseen. */
  readonly hasThought: boolean;
  readonly cutOff: boolean;
  /** The server's own count, if it gives one. */
  readonly tokens: number | undefined;
  /** All that the model wrote, thinking included. */
  readonly written: string;
}

export async function readCompletion(reply: HttpReply, maxTokens: number): Promise<ServerCompletion> {
  let [content, thinking] = ['', ''];
  let finish = reply.isStream ? undefined : 'stop';
  let usage: Usage | undefined;
  for await (const value of reply.isStream ? eventsOf(reply) : [await readJson(reply)]) {
    if (value === END) {
      finish ??= 'stop';
      break;
    }
    const part = partSchema.safeParse(value);
    if (!part.success) throw new ModelError('The model server sent something other than a completion.');
    const [choice] = part.data.choices;
    const message = choice?.delta ?? choice?.message;
    if (message?.refusal || choice?.finish_reason === 'content_filter') {
      throw new ModelError('The model refused to answer.');
    }
    content += message?.content ?? '';
    thinking += message?.reasoning_content ?? message?.reasoning ?? '';
    finish = choice?.finish_reason ?? finish;
    usage = part.data.usage ?? usage;
    if (content.length + thinking.length > maxTokens * MAX_CHARACTERS_PER_TOKEN) {
      finish = 'length';
      break;
    }
  }
  if (finish === undefined || finish === 'error')
    throw new ModelError('The model server broke off its reply.');
  const cutOff = finish === 'length';
  const hasThought =
    thinking !== '' ||
    thinksAloud(content) ||
    (usage !== undefined && countsThinking(usage)) ||
    // Nothing else spends every token and shows none.
    (cutOff && content === '');
  return { content, hasThought, cutOff, tokens: usage?.total_tokens, written: thinking + content };
}

/** OpenAI counts unseen thinking apart. Gemini only adds it to the total. */
function countsThinking(usage: Usage): boolean {
  const seen = (usage.prompt_tokens ?? Infinity) + (usage.completion_tokens ?? Infinity);
  return Boolean(usage.completion_tokens_details?.reasoning_tokens) || usage.total_tokens > seen;
}

const END = Symbol('end of the stream');

async function* eventsOf(reply: HttpReply): AsyncGenerator<unknown> {
  const events: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(data) });
  for await (const chunk of reply.text) {
    parser.feed(chunk);
    yield* events.splice(0).map((data) => (data === '[DONE]' ? END : parseJson(data)));
  }
}
