import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { nextMorning } from '../../app/actions/review/morning.ts';
import { localDate } from '../../app/contract/dates.ts';
import { anchorsOf } from '../../app/journal/sleep/diary.ts';
import { recentRuns } from '../../app/journal/upkeep/status.ts';
import { moodOf } from '../../app/sleep/light-sleep.ts';
import { isSleepDue } from '../../app/sleep/night/due.ts';
import {
  fieldsOf,
  messageOf,
  scriptedServer,
  sendCompletion,
  sendJson,
} from '../model/support/scripted-server.ts';
import { scriptedModel } from '../sleep/support/scripted-model.ts';
import { idsOf } from '../support/lull.ts';
import { contentsOf, scratchFolder } from '../support/scratch.ts';
import { FURIOUS, outcomeOf, startWithModel } from './sleep-support.ts';

const DREAM = 'I climb a staircase of wet violins while the moon files my tax return in a language of bees.';
const SENTENCE = 'Both are about waiting for slow things to ripen.';

/** Anger at the strength that a passage names, as in "rage 0.7"; plain rage is 0.9. */
function feel(seen) {
  const [, passage = 1, intensity = 0.9] = /^(\d+)\. .*\brage\b ?(0\.\d)?/m.exec(messageOf(seen)) ?? [
    '',
    1,
    0,
  ];
  return { passage: Number(passage), feeling: 'anger', intensity: Number(intensity) };
}

const stepOf = (seen) =>
  ({ 'passage,feeling,intensity': 'feeling', 'relation,keep': 'opinion', dream: 'dream' })[
    fieldsOf(seen).join()
  ];

/** `replies` may be changed as the test goes. One that gives undefined has answered by itself, or hangs. */
async function start(settings = {}, routes = {}) {
  const replies = {
    feeling: feel,
    opinion: () => ({ relation: SENTENCE, keep: true }),
    dream: () => ({ dream: DREAM }),
  };
  const server = await scriptedServer((seen, response) => {
    const reply = replies[stepOf(seen)]?.(seen, response);
    if (reply !== undefined || !stepOf(seen))
      sendCompletion(response, { content: JSON.stringify(reply ?? {}) });
  }, routes);
  const lull = await startWithModel({ model: server.model, onset: { enabled: false }, ...settings });
  const asked = (step) =>
    server
      .posts()
      .filter((seen) => stepOf(seen) === step)
      .map(messageOf);
  const everythingSent = () => JSON.stringify(server.posts());
  return { ...lull, server, replies, asked, everythingSent, yesterday: localDate(lull.timeOf(1, 12)) };
}

describe('the narrative', () => {
  test('is dreamt once from the three strongest anchors, recorded, and changes no note', async () => {
    const lull = await start();
    lull.write(
      'day.md',
      [6, 9, 7, 8].map((tenths) => `This fills me with rage 0.${tenths}`),
    );
    const before = contentsOf(lull.notes);

    const report = await lull.sleep();
    expect(report).toMatchObject({ day: lull.yesterday, narrative: DREAM });
    expect(lull.asked('dream')[0].match(/(?<=\(anger\).*)0\.\d/g)).toEqual(['0.9', '0.8', '0.7']);
    expect(await lull.call('diary', { day: lull.yesterday })).toMatchObject({
      text: DREAM,
      feelings: ['anger'],
    });
    expect(await lull.call('dreamOfMorning', { date: lull.today() })).toBe(lull.yesterday);
    expect(moodOf(anchorsOf(lull.session.journal(), lull.yesterday)).pleasure).toBeLessThan(-0.5);
    expect(recentRuns(lull.session.journal(), 20).map(({ name }) => name)).toEqual(
      report.steps.map(({ name }) => name).reverse(),
    );
    expect(contentsOf(lull.notes)).toEqual(before);

    expect(outcomeOf(await lull.sleep(), 'narrative')).toBe('skipped: already_dreamed');
    expect([lull.asked('feeling').length, lull.asked('dream').length]).toEqual([4, 1]);
  });

  test('needs an anchor above 0.5, and is tried again when one comes', async () => {
    const lull = await start();
    lull.write('day.md', ['A little rage 0.5']);
    const calm = await lull.sleep();
    expect([outcomeOf(calm, 'narrative'), calm.narrative]).toEqual(['skipped: no_strong_emotion', null]);
    lull.write('day.md', [FURIOUS], lull.timeOf(1, 22));
    expect((await lull.sleep()).narrative).toBe(DREAM);
  });

  test('takes at most 4,000 characters of passages from a long day, and a bounded reading', async () => {
    const lull = await start();
    lull.write(
      'day.md',
      Array.from({ length: 300 }, (_, index) => `Entry ${index} of my rage. ${'Then more. '.repeat(9)}`),
    );
    await lull.sleep();
    await lull.sleep();
    const passages = lull
      .asked('dream')[0]
      .match(/(?<=^\d+\. )Entry.*/gm)
      .join('');
    expect(passages.length).toBeGreaterThan(3800);
    expect(passages.length).toBeLessThanOrEqual(4000);
    expect(lull.asked('feeling')).toHaveLength(16);
  });

  test('cannot be changed, can be deleted, and then comes back only when asked for', async () => {
    const lull = await start();
    lull.write('day.md', [FURIOUS]);
    await lull.sleep();
    for (const sql of [
      "UPDATE narratives SET text = 'x'",
      'INSERT OR REPLACE INTO narratives SELECT * FROM narratives',
    ]) {
      expect(() => lull.session.journal().exec(sql)).toThrow('never changed');
    }
    await lull.call('deleteNarrative', { day: lull.yesterday });
    expect((await lull.sleep({ trigger: 'idle' })).narrative).toBeNull();
    expect((await lull.sleep()).narrative).toBe(DREAM);
  });

  test('reaches no prompt, even when it is pasted into a note', async () => {
    const lull = await start();
    lull.write('day.md', [FURIOUS], lull.timeOf(2, 15));
    await lull.sleep();
    lull.write('day.md', [`Last night: ${DREAM}`, 'More rage today, alas.']);
    await lull.dream(4);
    expect((await lull.sleep()).day).toBe(lull.yesterday);
    expect(lull.everythingSent()).not.toContain('wet violins');
  });

  test('is hidden with a note that went into it, and forgotten with it', async () => {
    const lull = await start();
    lull.write('day.md', [FURIOUS]);
    lull.write('private.md', ['A calm and private line.']);
    await lull.sleep();
    const daysWith = async (exclude) => {
      await lull.call('changeSettings', { exclude });
      await lull.call('refresh');
      return lull.call('diaryDays');
    };
    expect(await daysWith(['private.md'])).toEqual([]);
    expect(await daysWith([])).toEqual([lull.yesterday]);
    await daysWith(['day.md']);
    await lull.call('forget');
    expect(anchorsOf(lull.session.journal(), lull.yesterday)).toEqual([]);
    expect(await daysWith([])).toEqual([]);
  });

  test.each([
    ['that was there', `${FURIOUS} [[Therapy]]`, true],
    ['that was written later', `${FURIOUS} [[Therapy]]`, false],
    ['in the bullet above it', `- [[Therapy]]\n  - ${FURIOUS}`, true],
  ])('is hidden with a note that its passage links to: one %s', async (_, passage, wasThere) => {
    const lull = await start();
    if (wasThere) lull.write('Therapy.md', ['Tuesdays.']);
    lull.write('day.md', [passage]);
    await lull.sleep();
    expect(await lull.call('diaryDays')).toEqual([lull.yesterday]);
    // The link itself may be long gone.
    if (wasThere) writeFileSync(join(lull.notes, 'day.md'), 'Nothing happened.');
    lull.write('Therapy.md', ['lull:: false']);
    await lull.call('refresh');
    expect(await lull.call('diaryDays')).toEqual([]);
    await lull.call('forget');
    expect(Object.values(contentsOf(lull.home.root)).join()).not.toContain('wet violins');
  });

  test('stays when its passage is removed, and beside a passage that was withheld from it', async () => {
    const lull = await start();
    lull.write('Therapy.md', ['lull:: false']);
    lull.write('day.md', [FURIOUS, 'Spoke of the quillwort at [[Therapy]] today.']);
    await lull.sleep();
    writeFileSync(join(lull.notes, 'day.md'), 'Spoke of the quillwort at [[Therapy]] today.');
    await lull.call('forget');
    expect(await lull.call('diaryDays')).toEqual([lull.yesterday]);
    expect(Object.values(contentsOf(lull.home.root)).join()).not.toContain('shaking with rage');
  });

  test.each([
    ['Sorry, no.', 'too little'],
    ['I open the door of the oven and the sea comes in,', 'middle of a sentence'],
    ['I walk and I walk and '.repeat(9), 'circles'],
    [`${FURIOUS} Yes.`, 'copied'],
    ['我走进一座由雨做成的图书馆，每本书都在游泳。', 'language of the notes'],
  ])('is not kept when the model writes %j', async (dream, reason) => {
    const lull = await start();
    lull.replies.dream = () => ({ dream });
    lull.write('day.md', [FURIOUS]);
    expect(outcomeOf(await lull.sleep(), 'narrative')).toMatch(new RegExp(`^failed: .*${reason}`));
    expect(await lull.call('diaryDays')).toEqual([]);
  });
});

describe("a day's writing", () => {
  test('is not the first read of a folder, nor a sync that only touches files', async () => {
    const lull = await start();
    const notes = scratchFolder({ 'day.md': FURIOUS });
    await lull.call('changeSettings', { notes: [notes] });
    for (const hour of [10, 11]) {
      utimesSync(join(notes, 'day.md'), new Date(), new Date(lull.timeOf(1, hour)));
      expect(outcomeOf(await lull.sleep({ today: true }), 'light-sleep')).toBe('skipped: nothing_written');
    }
  });

  test('is taken from the unfinished day only when that is asked for', async () => {
    const lull = await start();
    lull.write('day.md', [FURIOUS], Date.now());
    expect(await lull.sleep({ today: true })).toMatchObject({ day: lull.today(), narrative: DREAM });
  });

  test('of today is not dreamt over lunch', async () => {
    const lull = await start();
    lull.passDays(-1);
    lull.write('day.md', [FURIOUS], lull.timeOf(1, 9));
    for (const trigger of ['idle', 'asked'])
      expect(await lull.sleep({ trigger })).toMatchObject({ day: null });
  });

  test('of the small hours serves one day only', async () => {
    const lull = await start();
    lull.passDays(-1);
    lull.write('day.md', [FURIOUS], lull.timeOf(1, 5));
    expect(await lull.sleep()).toMatchObject({ day: localDate(lull.timeOf(2, 12)), narrative: DREAM });
    lull.passDays(1);
    expect(await lull.sleep()).toMatchObject({ day: lull.yesterday, narrative: null });
  });

  test('of several missed days is that of the latest', async () => {
    const lull = await start();
    lull.write('first.md', ['Early rage, long past.'], lull.timeOf(6, 15));
    lull.write('second.md', [FURIOUS], lull.timeOf(4, 15));
    await lull.sleep({ trigger: 'idle' });
    await lull.sleep({ trigger: 'idle' });
    expect(await lull.call('diaryDays')).toEqual([localDate(lull.timeOf(4, 15))]);
    expect([...lull.asked('feeling'), ...lull.asked('dream')].join()).not.toContain('Early rage');
  });

  test('takes in the conversations that the user adds, and says when it cannot', async () => {
    const lull = await start();
    const said = (content, atMs) =>
      JSON.stringify({ type: 'user', timestamp: new Date(atMs), message: { content } });
    const transcript = [
      said('Old rage, from last week.', lull.timeOf(7, 9)),
      said(FURIOUS, lull.timeOf(1, 9)),
    ];
    const folder = scratchFolder({ 'project/session.jsonl': transcript.join('\n') });
    await lull.call('changeSettings', { conversations: [folder, join(folder, 'gone')] });

    const report = await lull.sleep();
    expect(report.narrative).toBe(DREAM);
    expect(outcomeOf(report, 'light-sleep')).toMatch(/^done: .*gone could not be read/);
    expect(lull.asked('feeling')).toEqual([`1. ${FURIOUS}`]);
  });
});

describe('the second opinion', () => {
  test("is given once on each of the next morning's pairs, at temperature 0", async () => {
    const lull = await start();
    await lull.dream(8);
    await lull.sleep();
    await lull.sleep();
    const pairs = (await lull.morning()).fragments;
    expect(pairs.map(({ opinion }) => opinion)).toEqual(
      Array(5).fill({ model: 'scripted', keep: true, sentence: SENTENCE }),
    );
    const requests = lull.server.posts().filter((seen) => stepOf(seen) === 'opinion');
    expect(requests.map(({ body }) => body.temperature)).toEqual([0, 0, 0, 0, 0]);
  });

  test.each([false, true])(
    'culls only with leave (%s), and then the pair stays visible',
    async (modelMayCull) => {
      const lull = await start({ modelMayCull });
      await lull.dream(8);
      const [first] = idsOf(nextMorning(lull.session.context()));
      lull.replies.opinion = () => ({ relation: SENTENCE, keep: lull.asked('opinion').length > 1 });
      await lull.sleep();

      const { fragments, culled } = await lull.morning();
      expect(idsOf(fragments).includes(first)).toBe(!modelMayCull);
      expect(idsOf(culled)).toEqual(modelMayCull ? [first] : []);
      expect(fragments.filter(({ opinion }) => opinion !== null)).toHaveLength(5);
    },
  );

  test('is dropped when it quotes what no note says, and that pair is not asked about again', async () => {
    const lull = await start();
    await lull.dream(8);
    const invented = 'Both say that "zebras invented the abacus".';
    lull.replies.opinion = () => ({
      relation: lull.asked('opinion').length === 1 ? invented : SENTENCE,
      keep: true,
    });
    expect(outcomeOf(await lull.sleep(), 'second-opinion')).toMatch(/^done: 1 of 5 .* quoted words/);
    expect(outcomeOf(await lull.sleep(), 'second-opinion')).toBe('skipped: no_candidates');
    expect(JSON.stringify(await lull.morning())).not.toContain('zebras');
  });
});

describe('a night in trouble', () => {
  async function busyDay(settings?, routes?) {
    const lull = await start(settings, routes);
    await lull.dream(8);
    lull.write('day.md', [FURIOUS]);
    return lull;
  }

  test('goes on past a failed step, and tries that again next time', async () => {
    const lull = await busyDay();
    lull.replies.feeling = () => 'rubbish';
    const report = await lull.sleep();
    expect(['light-sleep', 'second-opinion', 'narrative'].map((step) => outcomeOf(report, step))).toEqual([
      "failed: The model's reply was not in the form asked for.",
      'done',
      'skipped: needs_light_sleep',
    ]);
    lull.replies.feeling = feel;
    expect((await lull.sleep()).narrative).toBe(DREAM);
  });

  test('waits once for a server that hangs, and the morning still arrives', async () => {
    const lull = await busyDay({ modelTimeoutSeconds: 1 });
    lull.replies.feeling = () => undefined;
    expect(outcomeOf(await lull.sleep(), 'second-opinion')).toMatch(/^failed: .* said nothing/);
    expect(lull.server.posts()).toHaveLength(1);
    expect((await lull.morning()).fragments).toHaveLength(5);
  });

  test('keeps what it finished before a stop, and is due again', async () => {
    const lull = await busyDay();
    const stop = new AbortController();
    lull.replies.opinion = () =>
      lull.asked('opinion').length === 3 ? stop.abort() : { relation: SENTENCE, keep: true };
    const stopped = await lull.sleep({ trigger: 'idle' }, { signal: stop.signal, report() {} });
    expect(stopped.steps.slice(0, 3).map(({ status }) => status)).toEqual(['done', 'stopped', 'stopped']);
    expect(isSleepDue(lull.session.context())).toBe(true);

    await lull.sleep({ trigger: 'idle' });
    expect(['feeling', 'opinion', 'dream'].map((step) => lull.asked(step).length)).toEqual([1, 6, 1]);
  });

  test('stays within a budget that outlasts the process and returns the next day', async () => {
    const lull = await busyDay({ dailyTokens: 1000 });
    const first = await lull.sleep();
    expect(outcomeOf(first, 'narrative')).toBe('skipped: over_budget');
    lull.session.close();
    const second = await lull.sleep();
    expect((await lull.call('modelStatus')).spentToday.tokens).toBe(first.tokens + second.tokens);
    expect(first.tokens + second.tokens).toBeLessThanOrEqual(1000);
    lull.passDays(1);
    expect((await lull.call('modelStatus')).spentToday.tokens).toBe(0);
  });

  test('sends nothing to a forwarded model before consent, nor after its withdrawal', async () => {
    const models = [{ name: 'scripted', remote_host: 'https://cloud.example' }];
    const lull = await busyDay({}, { '/api/tags': (_, response) => sendJson(response, { models }) });
    expect(await lull.call('checkModel')).toEqual({ hostLackingConsent: 'cloud.example' });
    expect(await lull.sleep()).toMatchObject({ tokens: 0 });
    expect(lull.server.posts()).toEqual([]);

    await lull.call('setConsent', { host: 'https://Cloud.example/v1', given: true });
    lull.replies.feeling = (seen) => (
      void lull.call('setConsent', { host: 'cloud.example', given: false }),
      feel(seen)
    );
    expect(outcomeOf(await lull.sleep(), 'narrative')).toMatch(/^failed: .*cloud\.example/);
    expect(lull.server.posts()).toHaveLength(1);
  });

  test('writes the key nowhere, even if the server repeats it', async () => {
    vi.stubEnv('LULL_MODEL_KEY', 'key-0123456789');
    onTestFinished(() => void vi.unstubAllEnvs());
    const lull = await busyDay();
    lull.replies.feeling = ({ headers }, response) =>
      sendJson(response, { error: headers.authorization }, 401);
    const report = await lull.sleep();
    expect(lull.server.posts()[0].headers.authorization).toBe('Bearer key-0123456789');
    expect(JSON.stringify([report, contentsOf(lull.home.root)])).not.toContain('key-0123456789');
    for (const model of [
      { ...lull.server.model, key: 'k' },
      { name: 'm', url: 'http://me:k@127.0.0.1/v1' },
    ]) {
      await expect(lull.call('changeSettings', { model })).rejects.toThrow(/key/);
    }
  });

  test('is not joined by a second one', async () => {
    const lull = await busyDay();
    const first = lull.sleep();
    await expect(lull.sleep()).rejects.toThrow('already asleep');
    await first;
  });
});

describe('unattended sleep', () => {
  const isDue = (lull) => isSleepDue(lull.session.context());

  test('is due once a night, and again for new pairs', async () => {
    const lull = await startWithModel({ model: (await scriptedModel()).model });
    expect(isDue(lull)).toBe(true);
    await lull.sleep({ trigger: 'idle' });
    expect(isDue(lull)).toBe(false);
    await lull.dream(2);
    expect(isDue(lull)).toBe(true);
    await lull.sleep({ trigger: 'idle' });
    lull.passDays(13 / 24);
    expect(isDue(lull)).toBe(false);
    lull.passDays(3 / 24);
    expect(isDue(lull)).toBe(true);
    await lull.call('changeSettings', { model: null });
    expect(isDue(lull)).toBe(false);
  });

  test('is tried twice a night at most while the server is down', async () => {
    const lull = await start();
    await lull.dream(2);
    lull.server.stop();
    const hoursTried = [];
    for (let hour = 12; hour < 25; hour++, lull.passDays(1 / 24)) {
      if (isDue(lull)) await lull.sleep({ trigger: 'idle' }).then(() => hoursTried.push(hour));
    }
    expect(hoursTried).toEqual([12, 16]);
  });
});

test("the user's own prompt takes the place of Lull's", async () => {
  const lull = await start();
  mkdirSync(join(lull.home.root, 'prompts'));
  writeFileSync(
    join(lull.home.root, 'prompts', 'narrative.md'),
    '\uFEFFAs a haiku.\r\n---\r\nFrom {{anchors}}',
  );
  lull.write('day.md', [FURIOUS]);
  await lull.sleep();
  expect(lull.asked('dream')).toEqual([`From 1. (anger) ${FURIOUS}`]);
});
