import { z } from 'zod';
import type { FoundServer } from '../contract/calls/model.ts';
import { endpoint } from './address.ts';
import { readJson, send } from './http.ts';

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
