import { z } from 'zod';
import type { FoundServer } from '../contract/calls/model.ts';
import { estimateTokens, ModelError, type CompletionRequest, type Vector } from '../contract/model.ts';
import type { ServerModel } from '../contract/settings.ts';
import type { Backend } from './backend.ts';
import { consentNeeded, hostLackingConsent, type Access } from './destination.ts';
import { readJson, refusal, send, type HttpReply } from './http.ts';
import { endpoint, modelName } from './names.ts';
import { readCompletion } from './read-completion.ts';

/** How servers turn down a field that they do not know. */
const UNSUPPORTED = [400, 422, 501];

const embeddingsSchema = z.object({
  data: z.array(z.object({ embedding: z.array(z.number()).min(1), index: z.number().default(0) })),
});

/** A model behind an OpenAI-compatible API. */
export function openServer({ url, name, embeddingName }: ServerModel, access: Access): Backend {
  let takesExtras = true;
  let mayEmbed = true;

  /** The only way by which note text leaves this process. */
  async function post(path: string, model: string, body: object, signal: AbortSignal): Promise<HttpReply> {
    const host = await hostLackingConsent({ url, name: model }, access, signal);
    if (host !== null) throw consentNeeded(host);
    return send(endpoint(url, path), { model, ...body }, access, signal);
  }

  async function startCompletion(request: CompletionRequest, signal: AbortSignal): Promise<HttpReply> {
    const body = { ...essentials(request), ...(takesExtras && extras(request)) };
    const reply = await post('chat/completions', name, body, signal);
    if (reply.status === 200) return reply;
    reply.hangUp();
    if (!takesExtras || !UNSUPPORTED.includes(reply.status)) throw refusal(new URL(url), reply.status);
    takesExtras = false;
    return startCompletion(request, signal);
  }

  return {
    name: modelName({ url, name }),
    async complete(request, signal) {
      const startMs = performance.now();
      const reply = await startCompletion(request, signal);
      const { text, cutOff, tokens, written } = await readCompletion(reply, request.maxTokens);
      return {
        text,
        cutOff,
        tokens: tokens ?? estimateTokens(request.system + request.user + written),
        seconds: (performance.now() - startMs) / 1000,
      };
    },
    async embed(texts, signal) {
      if (!mayEmbed) return null;
      const reply = await post('embeddings', embeddingName ?? name, { input: texts }, signal);
      const vectors = vectorsIn(await readJson(reply), texts.length);
      if (vectors !== null) return vectors;
      if (embeddingName !== undefined) {
        throw reply.status === 200
          ? new ModelError(`The model server sent no usable embeddings from ${embeddingName}.`)
          : refusal(new URL(url), reply.status);
      }
      // Most chat models give none, and none was promised.
      mayEmbed = false;
      return null;
    },
    close: () => Promise.resolve(),
  };
}

function essentials({ system, user, maxTokens, temperature, seed, jsonSchema }: CompletionRequest): object {
  return {
    messages: [
      { role: 'system', content: system },
      { role: 'user', content: user },
    ],
    max_tokens: maxTokens,
    temperature,
    seed,
    response_format: jsonSchema && {
      type: 'json_schema',
      json_schema: { name: 'reply', strict: true, schema: jsonSchema },
    },
  };
}

/** What not every server takes. Streaming lets one notice at once that Lull has hung up. */
function extras({ minP }: CompletionRequest): object {
  return { stream: true, stream_options: { include_usage: true }, reasoning_effort: 'none', min_p: minP };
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
