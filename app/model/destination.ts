import { z } from 'zod';
import type { ServerModel } from '../contract/settings.ts';
import { TurnedAway } from './backend.ts';
import { readJson, send, type Connection } from './http.ts';
import { endpoint, evidentHosts } from './names.ts';
import { readRefusal } from './refusal.ts';

const ollamaListSchema = z.object({
  models: z.array(z.object({ name: z.string(), remote_host: z.string().optional() })),
});

export interface Access extends Connection {
  /** Whether the user has agreed to send notes to a host. */
  readonly hasConsent: (host: string) => boolean;
}

/**
 * The first host that notes sent to this model would reach without the user's consent, or null if there is none.
 * A server that lacks consent itself is not contacted at all.
 */
export async function hostLackingConsent(
  { url, name }: ServerModel,
  access: Access,
  signal: AbortSignal,
): Promise<string | null> {
  const evident = evidentHosts({ url, name }).find((host) => !access.hasConsent(host));
  if (evident !== undefined) return evident;
  const onward = await forwardedTo(url, name, access, signal);
  return onward === null || access.hasConsent(onward) ? null : onward;
}

export function consentNeeded(host: string): TurnedAway {
  return new TurnedAway(
    `Your notes would leave this computer for ${host}, which needs your consent: give it in the settings, or run "lull model consent ${host}".`,
  );
}

/** Ollama passes some models on to another machine, and says so only in its own list. Other servers have no such list. */
async function forwardedTo(
  base: string,
  name: string,
  connection: Connection,
  signal: AbortSignal,
): Promise<string | null> {
  const url = new URL('../api/tags', endpoint(base, ''));
  const reply = await send(url, null, connection, signal);
  // A server in trouble may be an Ollama that would forward.
  if (reply.status === 429 || (reply.status >= 500 && reply.status !== 501))
    throw (await readRefusal(url, reply)).error;
  const list = ollamaListSchema.safeParse(await readJson(reply));
  const remote = list.data?.models.find(
    (model) => model.remote_host && shortName(model.name) === shortName(name),
  )?.remote_host;
  return remote === undefined ? null : URL.parse(remote)?.host || remote;
}

/** Ollama takes a name in any case, and with or without its registry and its default tag. */
function shortName(name: string): string {
  return name.toLowerCase().replace(/^.*\/|:latest$/g, '');
}
