import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { unwatched } from '../../app/contract/work.ts';
import { endpoint, evidentHosts } from '../../app/model/names.ts';
import { findServers, openServer } from '../../app/model/server.ts';
import {
  scriptedServer,
  sendCompletion,
  sendJson,
  serve,
  startStream,
  type Script,
} from './support/scripted-server.ts';

const { signal } = unwatched;
const request = { system: 'Be brief.', user: 'A private note.', maxTokens: 20, temperature: 0 };
const access = { hasConsent: () => false, key: undefined, timeoutSeconds: 30 };
const hello: Script = (_, response) => sendCompletion(response, { content: 'Hello.' });
const delta = (content: string, finish_reason = null) => ({
  choices: [{ delta: { content }, finish_reason }],
});

async function completeWith(script: Script, changes = {}) {
  const { model } = await scriptedServer(script);
  return openServer(model, { ...access, ...changes }).complete(request, signal);
}

describe('a completion', () => {
  test('asks for one reply, capped and constrained, with the key', async () => {
    const server = await scriptedServer(hello);
    const jsonSchema = { type: 'object' };
    const reply = await openServer(server.model, { ...access, key: 'k' }).complete(
      { ...request, jsonSchema },
      signal,
    );

    expect(reply).toMatchObject({ text: 'Hello.', cutOff: false, tokens: 100 });
    const [{ body, headers }] = server.posts();
    expect(body).toMatchObject({
      model: 'scripted',
      max_tokens: 20,
      temperature: 0,
      response_format: { type: 'json_schema', json_schema: { schema: jsonSchema } },
    });
    expect(Object.keys(body)).not.toContain('n');
    expect(Object.keys(body)).not.toContain('tools');
    expect(headers.authorization).toBe('Bearer k');
  });

  test('is put together from a stream, and counted if the server gives no usage', async () => {
    const reply = await completeWith((_, response) => {
      [delta('夜の'), delta('海', 'length'), '[DONE]'].forEach(startStream(response));
      response.end();
    });
    expect(reply).toMatchObject({ text: '夜の海', cutOff: true, tokens: 11 });
  });

  test('falls back to the plainest request, once, on a server that turns down the rest', async () => {
    const server = await scriptedServer((seen, response) =>
      seen.body.stream ? sendJson(response, {}, 400) : hello(seen, response),
    );
    const model = openServer(server.model, access);
    await model.complete(request, signal);
    await model.complete(request, signal);
    expect(server.posts().map(({ body }) => body.stream)).toEqual([true, undefined, undefined]);
  });

  test.each(['<think>Hm {"a": 1}</think>\nHello.', 'Hm.</think>Hello.'])(
    'drops the thinking in %j',
    async (content) => {
      expect((await completeWith((_, response) => sendCompletion(response, { content }))).text).toBe(
        'Hello.',
      );
    },
  );

  test('is cut off when a server ignores max_tokens', async () => {
    const reply = await completeWith((_, response) => startStream(response)(delta('and on '.repeat(100))));
    expect(reply.cutOff).toBe(true);
  });

  test('hangs up when it is stopped', async () => {
    const stop = new AbortController();
    const { promise: closed, resolve } = Promise.withResolvers();
    const { model } = await scriptedServer((_, response) => {
      resolve(once(response, 'close'));
      startStream(response)(delta('Hel'));
      stop.abort();
    });
    await expect(openServer(model, access).complete(request, stop.signal)).rejects.toThrow();
    await closed;
  });
});

describe('a faulty server fails with a reason', () => {
  const faults: [string, Script, RegExp][] = [
    [
      'wrong key',
      (_, r) => sendJson(r, { error: 'A private note.' }, 401),
      /401: its key is missing or wrong\.$/,
    ],
    ['unknown model', (_, r) => sendJson(r, {}, 404), /check the name of the model/],
    ['bad request', (_, r) => sendJson(r, {}, 400), /refused the request/],
    ['crash', (_, r) => sendJson(r, {}, 500), /fault of its own/],
    ['web page', (_, r) => r.end('<html>'), /something other than a completion/],
    ['error in the stream', (_, r) => startStream(r)({ error: {} }), /something other than a completion/],
    ['refusal', (_, r) => sendCompletion(r, { refusal: 'No.' }), /refused to answer/],
    ['filter', (_, r) => sendCompletion(r, { content: '' }, 'content_filter'), /refused to answer/],
    ['only thought', (_, r) => sendCompletion(r, { content: '<think>Hm' }), /thought aloud/],
    ['thought apart', (_, r) => sendCompletion(r, { content: '', reasoning_content: '{}' }), /thought aloud/],
    ['error as the end', (_, r) => sendCompletion(r, { content: 'Hel' }, 'error'), /broke off/],
    ['early end', (_, r) => startStream(r)(delta('Hel')) && r.end(), /broke off/],
    ['dropped line', (_, r) => r.write('{"choi', () => r.destroy()), /broke off/],
  ];
  test.each(faults)('%s', async (_, script, reason) => {
    await expect(completeWith(script)).rejects.toThrow(reason);
  });

  test.each<[string, Script]>([
    ['before', () => undefined],
    ['during', (_, response) => startStream(response)(delta('Hel'))],
  ])('silence %s its reply', async (_, script) => {
    await expect(completeWith(script, { timeoutSeconds: 0.2 })).rejects.toThrow(/said nothing for 0.2 s/);
  });

  test('down', async () => {
    const server = await scriptedServer(hello);
    server.stop();
    await expect(openServer(server.model, access).complete(request, signal)).rejects.toThrow(
      /could not be reached/,
    );
  });

  test('a redirect, which is not followed', async () => {
    const elsewhere = await scriptedServer(hello);
    const location = `${elsewhere.model.url}/chat/completions`;
    await expect(completeWith((_, response) => response.writeHead(307, { location }).end())).rejects.toThrow(
      /follows no redirect/,
    );
    expect(elsewhere.seen).toEqual([]);
  });
});

describe('embeddings', () => {
  test('come in the order asked', async () => {
    const data = [1, 0].map((index) => ({ index, embedding: [index, 1] }));
    const { model } = await scriptedServer(hello, {
      '/v1/embeddings': (_, response) => sendJson(response, { data }),
    });
    expect(await openServer(model, access).embed(['a', 'b'], signal)).toEqual([
      [0, 1],
      [1, 1],
    ]);
  });

  test('are asked for once of a server that has none, and missed only if a model was named for them', async () => {
    const server = await scriptedServer(hello);
    const model = openServer(server.model, access);
    expect([await model.embed(['a'], signal), await model.embed(['b'], signal)]).toEqual([null, null]);
    expect(server.posts()).toHaveLength(1);
    await expect(
      openServer({ ...server.model, embeddingName: 'e' }, access).embed(['a'], signal),
    ).rejects.toThrow(/404/);
  });
});

describe('consent', () => {
  test.each([
    ['http://localhost:11434/v1', 'm', []],
    ['http://127.0.0.1:1234', 'm', []],
    ['http://[::1]:8080/v1', 'm', []],
    ['http://127.0.0.1.example.com/v1', 'm', ['127.0.0.1.example.com']],
    ['https://API.example.com/v1', 'm', ['api.example.com']],
    ['http://192.0.2.5:11434/v1', 'm', ['192.0.2.5:11434']],
    ['http://localhost:11434/v1', 'big:120b-cloud', ['ollama.com']],
  ])('%s with %s needs it for %j', (url, name, hosts) => {
    expect(evidentHosts({ url, name })).toEqual(hosts);
  });

  // 0.0.0.0 is no loopback address, yet reaches this test's own server.
  test.skipIf(process.platform === 'win32')(
    'is checked before every request, embeddings included',
    async () => {
      const server = await scriptedServer(hello);
      const host = `0.0.0.0:${server.port}`;
      const given = new Set<string>();
      const model = openServer(
        { url: `http://${host}/v1`, name: 'm' },
        { ...access, hasConsent: (h) => given.has(h) },
      );

      await expect(model.complete(request, signal)).rejects.toThrow(`lull model consent ${host}`);
      expect(server.seen).toEqual([]);
      given.add(host);
      await model.complete(request, signal);
      given.clear();
      await expect(model.complete(request, signal)).rejects.toThrow(host);
      await expect(model.embed(['A private note.'], signal)).rejects.toThrow(host);
      expect(server.posts()).toHaveLength(1);
    },
  );

  test('is needed as soon as Ollama would pass a model on', async () => {
    const models = [
      { name: 'scripted:latest' },
      { name: 'far:latest', remote_host: 'https://cloud.example:443' },
    ];
    const server = await scriptedServer(hello, {
      '/api/tags': (_, response) => sendJson(response, { models }),
    });
    const model = openServer({ ...server.model, embeddingName: 'Far' }, access);

    await model.complete(request, signal);
    await expect(model.embed(['a'], signal)).rejects.toThrow('for cloud.example,');
    models[0] = { ...models[1], name: 'scripted:latest' };
    await expect(model.complete(request, signal)).rejects.toThrow('for cloud.example,');
    expect(server.posts()).toHaveLength(1);
  });

  test.each([500, 429])('cannot be assumed of an Ollama whose list fails with %i', async (status) => {
    const server = await scriptedServer(hello, {
      '/api/tags': (_, response) => sendJson(response, {}, status),
    });
    await expect(openServer(server.model, access).complete(request, signal)).rejects.toThrow(
      `answered ${status}`,
    );
    expect(server.posts()).toEqual([]);
  });
});

test.each(['', '/', '/v1', '/v1/', '/v1/chat/completions'])(
  'an address ending in %j is understood',
  (end) => {
    expect(endpoint(`http://localhost:1${end}`, 'models').pathname).toBe('/v1/models');
  },
);

test('looking for servers lists those that answer as one', async () => {
  const ollama = await serve((_, response) => sendJson(response, { data: [{ id: 'small' }] }));
  const website = await serve((_, response) => response.end('<html>'));
  const places = [ollama, website].map(({ origin }) => ({ kind: 'Ollama', url: origin }));
  expect(await findServers(places, signal)).toEqual([{ ...places[0], names: ['small'] }]);
});
