import { z } from 'zod';
import type { FoundServer } from '../contract/calls/model.ts';
import { estimateTokens, ModelError, type CompletionRequest, type Vector } from '../contract/model.ts';
import type { ServerModel } from '../contract/settings.ts';
import { NeedsRoom, withoutThinking, type Backend } from './backend.ts';
import { consentNeeded, hostLackingConsent, type Access } from './destination.ts';
import { readJson, send, type HttpReply } from './http.ts';
import { endpoint, modelName } from './names.ts';
import { readCompletion } from './read-completion.ts';
import { readRefusal } from './refusal.ts';
import { bodyOf, nextForm, type Form } from './request-form.ts';

/** What a model that cannot be kept from thinking gets on top of each reply. At a low effort it needs about half. */
const THINKING_TOKENS = 2000;
/** OpenAI and Groq may refuse a request after the fact, when thinking has left no tokens for the answer. */
const RAN_OUT = /output limit was reached|json_validate_failed/;

const embeddingsSchema = z.object({
  data: z.array(z.object({ embedding: z.array(z.number()).min(1), index: z.number().default(0) })),
});

/** A model behind an OpenAI-compatible API. */
export function openServer({ url, name, embeddingName }: ServerModel, access: Access): Backend {
  /** The form of the last request that the server took, and the one that it is sent next. */
  let [taken, form]: [Form, Form] = [{}, {}];
  let thinkingTokens = 0;
  let mayEmbed = true;

  /** The only way by which note text leaves this process. */
  async function post(path: string, model: string, body: object, signal: AbortSignal): Promise<HttpReply> {
    const host = await hostLackingConsent({ url, name: model }, access, signal);
    if (host !== null) throw consentNeeded(host);
    return send(endpoint(url, path), { model, ...body }, access, signal);
  }

  function makeRoomToThink(): void {
    if (thinkingTokens > 0) return;
    thinkingTokens = THINKING_TOKENS;
    throw new NeedsRoom('The model spent its reply on thinking.');
  }

  async function startCompletion(request: CompletionRequest, signal: AbortSignal): Promise<HttpReply> {
    const reply = await post('chat/completions', name, bodyOf(request, form), signal);
    if (reply.status === 200) {
      taken = form;
      return reply;
    }
    const { error, complaint } = await readRefusal(new URL(url), reply);
    if (complaint === null) throw error;
    if (RAN_OUT.test(complaint)) makeRoomToThink();
    const next = nextForm(request, form, complaint);
    // If no form helps, the fault lies with this one request, and the next need not go without its fields.
    form = next ?? taken;
    if (next === null) throw error;
    return startCompletion(request, signal);
  }

  return {
    name: modelName({ url, name }),
    thinkingTokens: () => thinkingTokens,
    async complete(request, signal) {
      const startMs = performance.now();
      const maxTokens = request.maxTokens + thinkingTokens;
      const reply = await startCompletion({ ...request, maxTokens }, signal);
      const { content, hasThought, cutOff, tokens, written } = await readCompletion(reply, maxTokens);
      if (hasThought && cutOff) makeRoomToThink();
      return {
        text: withoutThinking(content, hasThought),
        cutOff,
        tokens: tokens ?? estimateTokens(request.system + request.user + written),
        seconds: (performance.now() - startMs) / 1000,
      };
    },
    async embed(texts, signal) {
      if (!mayEmbed) return null;
      const reply = await post('embeddings', embeddingName ?? name, { input: texts }, signal);
      if (embeddingName !== undefined && reply.status !== 200)
        throw (await readRefusal(new URL(url), reply)).error;
      const vectors = vectorsIn(await readJson(reply), texts.length);
      if (vectors !== null) return vectors;
      if (embeddingName !== undefined)
        throw new ModelError(`The model server sent no usable embeddings from ${embeddingName}.`);
      // Most chat models give none, and none was promised.
      mayEmbed = false;
      return null;
    },
    close: () => Promise.resolve(),
  };
}

function vectorsIn(reply: unknown, count: number): Vector[] | null {
  const rows = embeddingsSchema.safeParse(reply).data?.data ?? [];
  const vectors = rows.toSorted((a, b) => a.index - b.index).map((row) => row.embedding);
  const isUsable =
    vectors.length === count && vectors.every((vector) => vector.length === vectors[0]?.length);
  return isUsable ? vectors : null;
}

type Place = Omit<FoundServer, 'names'>;

export const USUAL_PLACES: readonly Place[] = [
  { kind: 'Ollama', url: 'http://127.0.0.1:11434/v1' },
  { kind: 'LM Studio', url: 'http://127.0.0.1:1234/v1' },
  { kind: 'llama.cpp', url: 'http://127.0.0.1:9931/v1' },
  { kind: 'llama.cpp', url: 'http://127.0.0.1:8080/v1' },
  { kind: 'vLLM', url: 'http://127.0.0.1:8000/v1' },
];

const TIMEOUT_SECONDS = 2;

/** An Ollama without models gives null. */
const listSchema = z.object({ data: z.array(z.object({ id: z.string() })).nullable() });

/** Asks each place for its list of models, and sends nothing else. */
export async function findServers(places: readonly Place[], signal: AbortSignal): Promise<FoundServer[]> {
  const limited = AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_SECONDS * 1000)]);
  const answers = await Promise.allSettled(
    places.map(async (place) => {
      const connection = { key: undefined, timeoutSeconds: TIMEOUT_SECONDS };
      const reply = await send(endpoint(place.url, 'models'), null, connection, limited);
      const { data } = listSchema.parse(await readJson(reply));
      return { ...place, names: (data ?? []).map(({ id }) => id) };
    }),
  );
  return answers.flatMap((answer) => (answer.status === 'fulfilled' ? [answer.value] : []));
}
