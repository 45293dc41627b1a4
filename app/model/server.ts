import { z } from 'zod';
import type { ServerModel } from '../contract/model-settings.ts';
import { type CompletionRequest, estimateTokens, ModelError, type Vector } from '../contract/model.ts';
import { endpoint } from './address.ts';
import type { Backend } from './backend.ts';
import { type Access, consentNeeded, hostLackingConsent } from './destination.ts';
import { readJson, refusal, type Reply, send } from './http.ts';
import { modelName } from './model-name.ts';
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
  async function post(path: string, model: string, body: object, signal: AbortSignal): Promise<Reply> {
    const host = await hostLackingConsent({ url, name: model }, access, signal);
    if (host !== null) throw consentNeeded(host);
    return send(endpoint(url, path), { model, ...body }, access, signal);
  }

  async function startCompletion(request: CompletionRequest, signal: AbortSignal): Promise<Reply> {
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
