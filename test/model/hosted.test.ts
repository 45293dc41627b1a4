import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { costBy, OverBudget, tokensToReserve } from '../../app/contract/model.ts';
import { unwatched } from '../../app/contract/work.ts';
import { onBudget } from '../../app/model/budget.ts';
import { createPatience } from '../../app/model/patience.ts';
import { openServer } from '../../app/model/server.ts';
import { FURIOUS, outcomeOf, startWithModel } from '../actions/sleep-support.ts';
import { commandLine } from '../support/cli.ts';
import { asHost, HOSTS, inTurn, turnAway } from './support/hosts.ts';
import { scriptedServer, sendCompletion, sendJson, type Script } from './support/scripted-server.ts';

const { signal } = unwatched;
const request = {
  system: 'Reply in JSON.',
  user: 'A private note.',
  maxTokens: 60,
  temperature: 0.9,
  minP: 0.1,
  seed: 7,
  jsonSchema: { type: 'object' },
};
const hello: Script = (_, response) => sendCompletion(response, { content: 'Hello.' });

/** A server's model on a budget. Its waits are noted, and pass at once on the clock that the budget reads. */
async function hosted(script: Script, { routes = {}, tokens = 100_000 } = {}) {
  const server = await scriptedServer(script, routes);
  const [waits, reports, booked] = [[], [], []];
  const realNow = performance.now.bind(performance);
  const clock = vi.spyOn(performance, 'now');
  clock.mockImplementation(() => waits.reduce((sum, ms) => sum + ms, realNow()));
  onTestFinished(() => clock.mockRestore());
  const daily = { tokens, seconds: 1800 };
  const account = {
    left: () => costBy((unit) => daily[unit] - budget.spent()[unit]),
    reserve: (cost) => (booked.push(cost.tokens), () => undefined),
  };
  const { model, budget } = onBudget(
    openServer(
      { ...server.model, embeddingName: 'embedder' },
      { hasConsent: () => false, key: undefined, timeoutSeconds: 30 },
    ),
    account,
    { daily, timeoutSeconds: 30 },
    createPatience(
      (progress) => reports.push(progress),
      async (ms) => void waits.push(ms),
    ),
  );
  const complete = (changes = {}) => model.complete({ ...request, ...changes }, signal);
  const bodies = () => server.posts().map(({ body }) => body);
  return { model, budget, complete, bodies, waits, reports, booked };
}

describe('a host that refuses fields', () => {
  const usual = {
    max_tokens: 60,
    temperature: 0.9,
    min_p: 0.1,
    seed: 7,
    response_format: expect.objectContaining({ type: 'json_schema' }),
    stream: true,
    stream_options: { include_usage: true },
    reasoning_effort: 'none',
  };
  const without = (...fields: string[]) => Object.fromEntries(fields.map((field) => [field, undefined]));
  const reasoning = without('max_tokens', 'temperature', 'min_p');

  test.each<[keyof typeof HOSTS, object]>([
    ['GPT-5', { ...reasoning, max_completion_tokens: 60, reasoning_effort: 'minimal' }],
    [
      'o3, for an unverified account',
      {
        ...reasoning,
        ...without('stream', 'stream_options'),
        max_completion_tokens: 2060,
        reasoning_effort: 'low',
      },
    ],
    ['GPT-4o', without('min_p', 'reasoning_effort')],
    ['Gemini Pro', { ...without('seed', 'min_p'), max_tokens: 2060, reasoning_effort: 'minimal' }],
    ['Claude', {}],
    ['Mistral', without('seed', 'min_p', 'stream_options')],
    ['Groq', { ...without('min_p', 'reasoning_effort'), response_format: { type: 'json_object' } }],
    ['OpenRouter', { max_tokens: 2060, reasoning_effort: 'minimal' }],
  ])('%s answers, keeps every other field, and is not refused again', async (name, changes) => {
    const { complete, bodies } = await hosted(asHost(HOSTS[name], () => 'Hello.'));
    expect(await complete()).toMatchObject({ text: 'Hello.', cutOff: false });
    const sent = bodies().length;
    await complete();
    expect(bodies().slice(sent)).toEqual([
      { model: 'scripted', messages: expect.anything(), ...usual, ...changes },
    ]);
  });

  test('keeps the temperatures that it does take', async () => {
    const { complete, bodies } = await hosted(asHost(HOSTS.Claude, () => 'Hello.'));
    for (const temperature of [1.4, 0, 1.2]) await complete({ temperature });
    expect(bodies().map(({ temperature }) => temperature)).toEqual([1.4, 1, 0, 1]);
  });

  test('is not misread when it repeats a note', async () => {
    const detail = [{ loc: ['body', 'seed'], input: 'The temperature of the stream.' }];
    const { complete, bodies } = await hosted(inTurn(turnAway(422, {}, { detail }), hello));
    await complete();
    expect(bodies()[1]).toEqual({ ...bodies()[0], seed: undefined });
  });

  test('and names none gets plainer requests, which are always capped', async () => {
    const { complete, bodies } = await hosted(inTurn(turnAway(400), turnAway(400), hello));
    await complete();
    expect(
      bodies()
        .slice(1)
        .map((body) => Object.keys(body).join(' ')),
    ).toEqual(['model messages max_tokens temperature response_format', 'model messages max_tokens']);
  });

  test('loses none over a request that it takes in no form', async () => {
    const tooLong = turnAway(400, {}, { message: 'The prompt and max_tokens exceed the context.' });
    const { complete, bodies } = await hosted((seen, response) =>
      (seen.body.messages[1].content === 'Long.' ? tooLong : hello)(seen, response),
    );
    await expect(complete({ user: 'Long.' })).rejects.toThrow('refused the request');
    await complete();
    expect(bodies().at(-1)).toMatchObject(usual);
  });

  test('is not asked again what it refused before a wait', async () => {
    const noSeed = turnAway(400, {}, { error: { param: 'seed' } });
    const { complete, bodies } = await hosted(inTurn(noSeed, turnAway(429), hello));
    await complete();
    expect(bodies().map(({ seed }) => seed)).toEqual([7, undefined, undefined]);
  });
});

describe('a model that thinks first', () => {
  const thinker = (tokens: number, hidesThinking = false) =>
    asHost({ refuse: () => false, thinking: () => tokens, hidesThinking }, () => 'Hello, hello.');

  test.each<[string, Script]>([
    ['unseen', thinker(55)],
    ['unseen and uncounted', thinker(55, true)],
    ['without a trace', inTurn((_, r) => sendCompletion(r, { content: null }, 'length'), thinker(0))],
    ['aloud', inTurn((_, r) => sendCompletion(r, { content: '<think>Hm' }, 'length'), thinker(0))],
  ])('%s gets room for it, which is booked', async (_, script) => {
    const { complete, booked } = await hosted(script);
    expect(await complete()).toMatchObject({ text: 'Hello, hello.', cutOff: false });
    expect(booked).toEqual([tokensToReserve(request), tokensToReserve(request) + 2000]);
  });

  test('gets none that the budget lacks', async () => {
    const { complete, bodies } = await hosted(thinker(500), { tokens: 1000 });
    await expect(complete()).rejects.toThrow(OverBudget);
    expect(bodies()).toHaveLength(1);
  });

  test('gets it once, and then fails with the reason', async () => {
    const { complete, bodies } = await hosted(thinker(5000));
    await expect(complete()).rejects.toThrow('does not think first');
    expect(bodies().map(({ max_tokens }) => max_tokens)).toEqual([60, 2060]);
  });

  test('is not one that only runs on', async () => {
    const content = '<think>\n</think>And on';
    const { complete, bodies } = await hosted((_, response) =>
      sendCompletion(response, { content }, 'length'),
    );
    expect(await complete()).toMatchObject({ text: 'And on', cutOff: true });
    expect(bodies()).toHaveLength(1);
  });

  test('may send its reply in pieces', async () => {
    const content = [
      { type: 'thinking', thinking: [{ type: 'text', text: 'Hm.' }] },
      { type: 'text', text: 'Hello.' },
    ];
    const { complete } = await hosted((_, response) => sendCompletion(response, { content }));
    expect((await complete()).text).toBe('Hello.');
  });
});

const geminiLimit = (quotaId: string) => [
  {
    error: {
      code: 429,
      message: 'You exceeded your current quota.',
      details: [{ violations: [{ quotaId }] }, { retryDelay: '11.5s' }],
    },
  },
];

describe('a busy host', () => {
  const dated = { date: 'Mon, 01 Jan 2001 10:00:00 GMT', 'retry-after': 'Mon, 01 Jan 2001 10:00:40 GMT' };

  test.each<[string, Script, number]>([
    ['seconds', turnAway(429, { 'retry-after': '20' }), 20_000],
    ['milliseconds', turnAway(429, { 'retry-after': '3', 'retry-after-ms': '2500' }), 2500],
    ['a date by its own clock', turnAway(503, dated), 40_000],
    ['its body', turnAway(429, {}, geminiLimit('RequestsPerMinute-FreeTier')), 11_500],
    ['nothing', turnAway(529), 1000],
    ['nonsense', turnAway(429, { 'retry-after': 'soon' }), 1000],
  ])('that names its wait by %s is waited for', async (_, busy, waitMs) => {
    const { complete, waits } = await hosted(inTurn(busy, hello));
    expect((await complete()).text).toBe('Hello.');
    expect(waits).toEqual([waitMs]);
  });

  test('costs nothing meanwhile, and each wait is reported as progress', async () => {
    const busy = turnAway(429, { 'retry-after': '120' });
    const { complete, budget, reports } = await hosted(inTurn(busy, busy, hello));
    await complete();
    expect(budget.spent().tokens).toBe(100);
    // A wait inside a call would have cost all 60 s that were booked for it.
    expect(budget.spent().seconds).toBeLessThan(60);
    expect(reports).toHaveLength(2);
  });

  test('is waited for with embeddings too', async () => {
    const vectors: Script = (_, response) => sendJson(response, { data: [{ embedding: [1] }] });
    const { model } = await hosted(hello, { routes: { '/v1/embeddings': inTurn(turnAway(429), vectors) } });
    expect(await model.embed(['a'], signal)).toEqual([[1]]);
  });

  test('is given up for the run after six ever longer waits', async () => {
    const { complete, waits, bodies } = await hosted(turnAway(429, { 'retry-after': '0' }));
    await expect(complete()).rejects.toThrow('too many requests. Lull has waited 63 s');
    await expect(complete()).rejects.toThrow('too many requests');
    expect([waits, bodies().length]).toEqual([[1000, 2000, 4000, 8000, 16_000, 32_000], 7]);
  });

  test('is given 20 minutes of a run at most', async () => {
    const busy = turnAway(429, { 'retry-after': '120' });
    const { complete } = await hosted(inTurn(...Array(11).fill([busy, hello]).flat()));
    for (let call = 0; call < 10; call++) await complete();
    await expect(complete()).rejects.toThrow('waited 1200 s');
  });
});

test.each<[string, Script, RegExp]>([
  ["OpenAI's quota", turnAway(429, {}, { error: { code: 'insufficient_quota' } }), /429: your quota/],
  ["Gemini's day", turnAway(429, {}, geminiLimit('RequestsPerDayPerProject')), /429: your quota/],
  ["OpenRouter's free day", turnAway(429, {}, { error: { message: 'free-models-per-day' } }), /your quota/],
  [
    "OpenRouter's credit",
    turnAway(402, {}, { error: { message: 'Or fewer max_tokens.' } }),
    /402: your quota/,
  ],
  ["Anthropic's credit", turnAway(400, {}, { error: { message: 'Low credit balance.' } }), /400: your quota/],
  ['a long wait', turnAway(429, { 'retry-after': '3600' }), /a wait of 60 minutes/],
])('%s ends the run at once, with its cause', async (_, script, reason) => {
  const { complete, waits, bodies } = await hosted(script);
  await expect(complete()).rejects.toThrow(reason);
  await expect(complete()).rejects.toThrow(reason);
  expect([waits, bodies().length]).toEqual([[], 1]);
});

test("Gemini's 400 for a wrong key is not taken for a refused field", async () => {
  const { complete, bodies } = await hosted(
    turnAway(400, {}, [{ error: { message: 'API key not valid.' } }]),
  );
  await expect(complete()).rejects.toThrow('400: its key is missing or wrong');
  expect(bodies()).toHaveLength(1);
});

describe('a night', () => {
  const dream = 'I row a wardrobe across the kitchen while the spoons sing my name.';
  // One reply that has the fields of every question.
  const answer = JSON.stringify({
    ...{ passage: 1, feeling: 'anger', intensity: 0.9, dream },
    ...{ gist: 'Small steps taken daily outlast a grand plan.', relation: 'unrelated', question: '' },
  });

  async function nightWith(script: Script, settings = {}) {
    const server = await scriptedServer(script);
    const lull = await startWithModel({ model: server.model, ...settings });
    lull.write('day.md', [FURIOUS]);
    return { ...lull, server };
  }

  test.each(['o3, for an unverified account', 'Gemini Pro'] as const)(
    'of `lull sleep` with a rate-limited %s brings the diary',
    async (name) => {
      const host = asHost(HOSTS[name], () => answer);
      const { home } = await nightWith(inTurn(host, turnAway(429, { 'retry-after': '1' }), host));
      const { stdout } = await commandLine(home.root).run('sleep', '--json');
      const report = JSON.parse(stdout);
      expect(report.narrative).toBe(dream);
      expect(outcomeOf(report, 'replay')).toMatch(/^done/);
      expect(stdout).not.toContain('model server');
    },
  );

  // Each would outlast the test's time limit if the wait went on.
  const longWait = turnAway(429, { 'retry-after': '110' });

  test('is stopped in the middle of a wait', async () => {
    const lull = await nightWith(longWait);
    const stop = new AbortController();
    const report = ({ label }) => label.startsWith('Waiting') && setImmediate(() => stop.abort());
    expect(outcomeOf(await lull.sleep({}, { signal: stop.signal, report }), 'light-sleep')).toBe('stopped');
  });

  test('does not send a note again that is excluded during a wait', async () => {
    const lull = await nightWith(longWait);
    const report = ({ label }) =>
      label.startsWith('Waiting') && lull.call('changeSettings', { exclude: ['day.md'] });
    expect(outcomeOf(await lull.sleep({}, { signal, report }), 'light-sleep')).toBe('stopped');
    expect(lull.server.posts()).toHaveLength(1);
  });
});
