import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { codeOf } from '../contract/errors.ts';
import { ModelError } from '../contract/model.ts';
import { TimedOut, TurnedAway } from './backend.ts';

/** Far more than a batch of embeddings, which is the longest honest reply. */
const MAX_REPLY_CHARACTERS = 32 * 1024 * 1024;

export interface Connection {
  readonly key: string | undefined;
  /** How long the server may say nothing. */
  readonly timeoutSeconds: number;
}

export interface HttpReply {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly isStream: boolean;
  /** Leaving a loop over this hangs up, which is what makes a server stop. */
  readonly text: AsyncIterable<string>;
}

/**
 * One request, a POST if it has a body. Unlike `fetch`, `node:http` with an agent of its own follows no redirect,
 * takes no proxy from the environment, and does not give up by itself on a slow model.
 */
export function send(
  url: URL,
  body: object | null,
  connection: Connection,
  signal: AbortSignal,
): Promise<HttpReply> {
  const { key, timeoutSeconds } = connection;
  return new Promise((resolve, reject) => {
    // An import of these would load all of `fetch` into every worker as it starts.
    const client =
      url.protocol === 'https:'
        ? process.getBuiltinModule('node:https')
        : process.getBuiltinModule('node:http');
    const request = client.request(url, {
      method: body ? 'POST' : 'GET',
      headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
      agent: false,
      timeout: timeoutSeconds * 1000,
      signal,
    });
    let response: IncomingMessage | undefined;
    request.on('timeout', () => {
      const silence = new TimedOut(`The model server at ${url.host} said nothing for ${timeoutSeconds} s.`);
      (response ?? request).destroy(silence);
    });
    request.on('error', (error) => {
      const unreachable = `The model server at ${url.host} could not be reached (${codeOf(error) ?? error.name}).`;
      reject(signal.aborted || error instanceof ModelError ? error : new TurnedAway(unreachable));
    });
    request.on('response', (incoming) => {
      response = incoming;
      resolve({
        status: incoming.statusCode ?? 0,
        headers: incoming.headers,
        isStream: incoming.headers['content-type']?.includes('event-stream') ?? false,
        text: textOf(incoming, url, signal),
      });
    });
    request.end(body ? JSON.stringify(body) : undefined);
  });
}

async function* textOf(response: IncomingMessage, url: URL, signal: AbortSignal): AsyncGenerator<string> {
  let length = 0;
  try {
    for await (const chunk of response.setEncoding('utf8') as AsyncIterable<string>) {
      length += chunk.length;
      if (length > MAX_REPLY_CHARACTERS) throw new ModelError(`The reply from ${url.host} has no end.`);
      yield chunk;
    }
  } catch (error) {
    if (signal.aborted || error instanceof ModelError) throw error;
    throw new ModelError(`The model server at ${url.host} broke off its reply.`);
  }
}

/** Undefined for what is not JSON, which the caller's schema then turns down. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export async function readText(reply: HttpReply): Promise<string> {
  let text = '';
  for await (const chunk of reply.text) text += chunk;
  return text;
}

export async function readJson(reply: HttpReply): Promise<unknown> {
  return parseJson(await readText(reply));
}
