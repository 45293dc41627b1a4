import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface Seen {
  path: string;
  method: string;
  headers: IncomingMessage['headers'];
  body: Record<string, never>;
}

export type Script = (request: Seen, response: ServerResponse) => unknown;

/** A server on loopback that lasts as long as the test, and remembers what it was asked. */
export async function serve(script: Script) {
  const seen: Seen[] = [];
  const server = createServer(async (incoming, response) => {
    const { url: path, method, headers } = incoming;
    const request = { path, method, headers, body: JSON.parse((await text(incoming)) || '{}') };
    seen.push(request);
    await script(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => void server.close().closeAllConnections();
  onTestFinished(stop);
  const { port } = server.address();
  return { port, origin: `http://127.0.0.1:${port}`, seen, stop };
}

export function sendJson(response: ServerResponse, body: unknown, status = 200) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

export function sendCompletion(response: ServerResponse, message: object, finish_reason = 'stop') {
  sendJson(response, { choices: [{ message, finish_reason }], usage: { total_tokens: 100 } });
}

/** Begins a streamed reply, and gives a function that sends its next event. */
export function startStream(response: ServerResponse) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  return (event: unknown) =>
    response.write(`data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`);
}

/** A model server whose completions are scripted. `routes` scripts other paths, which otherwise answer 404. */
export async function scriptedServer(complete: Script, routes: Record<string, Script> = {}) {
  const all = { '/v1/chat/completions': complete, ...routes };
  const server = await serve((request, response) =>
    (all[request.path] ?? (() => sendJson(response, {}, 404)))(request, response),
  );
  return {
    ...server,
    model: { url: `${server.origin}/v1`, name: 'scripted' },
    posts: () => server.seen.filter(({ method }) => method === 'POST'),
  };
}

/** The fields that a request asks for, which tell the steps apart. */
export const fieldsOf = ({ body }: Seen): string[] =>
  Object.keys(body.response_format?.json_schema.schema.properties ?? {});

export const messageOf = ({ body }: Seen): string => body.messages?.[1].content ?? '';
