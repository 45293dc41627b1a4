import { createParser } from 'eventsource-parser';
import { z } from 'zod';
import { ModelError } from '../contract/model.ts';
import { withoutThinking } from './backend.ts';
import { parseJson, readJson, type HttpReply } from './http.ts';

/** No model averages this; a reply that does has passed `max_tokens`, and is not waited for. */
const MAX_CHARACTERS_PER_TOKEN = 16;

const maybeText = z.string().nullish();
const messageSchema = z.object({
  content: maybeText,
  refusal: maybeText,
  reasoning: maybeText,
  reasoning_content: maybeText,
});

/** A whole reply, or one event of a streamed one. */
const partSchema = z.object({
  choices: z.array(
    z.object({ message: messageSchema.nullish(), delta: messageSchema.nullish(), finish_reason: maybeText }),
  ),
  usage: z.object({ total_tokens: z.int().positive() }).nullish().catch(null),
});

interface ServerCompletion {
  readonly text: string;
  readonly cutOff: boolean;
  /** The server's own count, if it gives one. */
  readonly tokens: number | undefined;
  /** All that the model wrote, thinking included. */
  readonly written: string;
}

export async function readCompletion(reply: HttpReply, maxTokens: number): Promise<ServerCompletion> {
  let [content, thinking] = ['', ''];
  let finish = reply.isStream ? undefined : 'stop';
  let tokens: number | undefined;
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
    tokens = part.data.usage?.total_tokens ?? tokens;
    if (content.length + thinking.length > maxTokens * MAX_CHARACTERS_PER_TOKEN) {
      finish = 'length';
      break;
    }
  }
  if (finish === undefined) throw new ModelError('The model server broke off its reply.');
  const text = withoutThinking(content, thinking !== '');
  return { text, cutOff: finish === 'length', tokens, written: thinking + content };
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
