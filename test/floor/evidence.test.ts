import { describe, expect, it } from 'vitest';
import { rescore } from '../../app/floor/episode.ts';
import { prepareFloor } from '../../app/floor/index/floor.ts';
import { corpusOf, dreamAll, markedIn, pairsOf, strangers } from './corpus.ts';

const OVEN =
  'Preheat the oven, shape the dough, dust the basket, score the crust and bake the loaf until it sounds hollow.';
const BOAT =
  'Reef the mainsail, coil the halyard, watch the tide, trim the jib and anchor the dinghy behind the headland.';

const pairOf = (texts: Record<string, string>, from = 'Oven', to = 'Boat') =>
  rescore(prepareFloor(corpusOf({ ...strangers(100), ...texts })), [], { from, to });
/** The two unrelated notes, each with one more line. */
const sharing = (line: string, other = line, rest = {}) =>
  pairOf({ Oven: `${OVEN}\n${line}`, Boat: `${BOAT}\n${other}`, ...rest });

describe('evidence', () => {
  it('finds none between notes that share nothing but small words', () => {
    expect(
      sharing('However, this is nevertheless very important.', 'This is important, however.'),
    ).toBeNull();
  });

  it.each([
    ['neighbour', '[[Patience]]', 'Patience', 'Both link to “Patience”'],
    ['unwritten', '[[tacit skill]]', 'tacit skill', 'Both point to an unwritten note, “tacit skill”'],
    [
      'source',
      'https://example.org/skill',
      'https://example.org/skill',
      'Both cite the same page at example.org',
    ],
  ])('takes a rare shared %s, and quotes the passages that hold it', (kind, written, label, why) => {
    const { receipts } = sharing(
      `Grandmother kneaded blindfolded, humming ballads: ${written}`,
      `Skippers smell squalls, gulls scatter: ${written}`,
      { Patience: 'Waiting.' },
    );
    expect(receipts.evidence[0]).toMatchObject({ kind, label });
    expect(receipts.why).toContain(why);
    expect([markedIn(receipts.fromQuote), markedIn(receipts.toQuote)]).toEqual([[label], [label]]);
  });

  it('adds a shared tag to other evidence', () => {
    const lines = ['Humid weather slows proving.', 'Humid weather brings fog.'];
    const tagged = sharing(`${lines[0]} #damp`, `${lines[1]} #damp`);
    expect(tagged.receipts.evidence).toContainEqual(expect.objectContaining({ kind: 'tag', label: 'damp' }));
    expect(tagged.score).toBeGreaterThan(sharing(lines[0], lines[1]).score);
  });

  it('takes a name in prose, and quotes the passage that has it', () => {
    const { receipts, traits } = pairOf(
      { Oven: `${OVEN}\nTiming is like tidal streams.`, 'Tidal stream': BOAT },
      'Oven',
      'Tidal stream',
    );
    expect(traits).toMatchObject({ lane: 'near', evidenceKind: 'mention' });
    expect(markedIn(receipts.fromQuote)).toEqual(['tidal streams']);
    expect(receipts.why).toContain('“Oven” mentions “tidal streams”');
  });

  it('needs a second signal for a common one-word title', () => {
    const crowd = strangers(100, (at) => (at < 20 ? `boat ${'y'.repeat(at + 3)}` : ''));
    expect(sharing('Serve gravy in a boat.', '', crowd)).toBeNull();
    const supported = sharing(
      'Serve gravy in a boat, as [[Aunt Mo]] did.',
      'Bought from [[Aunt Mo]].',
      crowd,
    );
    expect(supported.receipts.evidence).toContainEqual(expect.objectContaining({ kind: 'mention' }));
  });

  it('makes much less of a title that is an everyday word, however rare in the folder', () => {
    const naming = (title: string) =>
      pairOf(
        {
          Oven: `${OVEN}\nHumid, foggy mornings call for ${title}.`,
          [title]: `${BOAT}\nHumid air turns foggy.`,
        },
        'Oven',
        title,
      );
    const weightOf = (title: string) =>
      naming(title).receipts.evidence.find(({ kind }) => kind === 'mention').weight;
    expect(weightOf('Ballast')).toBeGreaterThan(1.5 * weightOf('Water'));
    expect(naming('Ballast').score).toBeGreaterThan(naming('Water').score);
  });

  it('ranks a name higher where the passage round it agrees with the named note', () => {
    const naming = (line: string) =>
      pairOf(
        {
          Oven: `${OVEN}\nAsk the harbour pilot ${line}.`,
          'Harbour pilot': `${BOAT}\nBuoys mark the sandbar.`,
        },
        'Oven',
        'Harbour pilot',
      ).score;
    expect(naming('which buoys show the sandbar')).toBeGreaterThan(naming('which rye he prefers'));
  });

  it('does not take a derived word for a name', () => {
    const texts = (word: string) => ({ Oven: `${OVEN}\nBe ${word}.`, 'Daily mindfulness': BOAT });
    expect(pairOf(texts('daily mindfulness'), 'Oven', 'Daily mindfulness')).not.toBeNull();
    expect(pairOf(texts('daily minded'), 'Oven', 'Daily mindfulness')).toBeNull();
  });

  it.each([
    ['a copied passage', 'Fortune favours prepared minds, Pasteur lectured.', undefined],
    [
      'a template with a number filled in',
      'Slept 7 hours, caffeine intake 2',
      'Slept 9 hours, caffeine intake 4',
    ],
    ['a template heading', '# Gratitude', undefined],
    [
      'a quotation with small changes',
      'Pasteur: fortune favours prepared minds watching humble laboratory accidents',
      'Fortune favours prepared minds watching humble laboratory accidents (lecture)',
    ],
  ])('finds none in %s', (_, line, other) => {
    expect(sharing(line, other)).toBeNull();
  });

  it('never names a word that every note has', () => {
    const ring = Object.fromEntries(
      [...'ABCDEFGH'].map((title, at) => [title, `Continued in [[${'BCDEFGHA'[at]}]].`]),
    );
    const { receipts } = rescore(prepareFloor(corpusOf(ring)), [], { from: 'A', to: 'C' });
    expect(receipts.why).toBe('“B” is linked with both.');
  });

  it('finds none in nearly empty notes', () => {
    expect(pairOf({ Oven: 'Humid weather.', Boat: 'Humid weather, alas.' })).toBeNull();
  });

  it('gives a long note nothing for its length', () => {
    const lines = ['Humid weather slows proving.', 'Humid weather brings fog.'];
    const padding = Object.values(strangers(140)).slice(120).join('\n');
    expect(sharing(`${lines[0]}\n${padding}`, lines[1])?.score ?? 0).toBeLessThan(
      sharing(lines[0], lines[1]).score,
    );
  });

  it.each([
    [
      'Chinese',
      '训练小狗的时候，正向强化比惩罚更有效，奖励必须及时。',
      '教育孩子也一样，及时的奖励和正向强化胜过惩罚。',
      '强化',
    ],
    [
      'Japanese',
      '子犬の訓練では、褒美と習慣が大切で、罰則は逆効果になる。',
      '育児でも罰則より褒美が効き、習慣が身につく。',
      '褒美',
    ],
    [
      'German',
      'Bei Hunden wirken schnelle Belohnungen besser als harte Strafen.',
      'Für das Kind ist eine schnelle Belohnung mehr wert als die Strafe.',
      'Belohnungen',
    ],
    [
      'Russian',
      'Для собаки быстрое поощрение всегда лучше, чем строгие наказания.',
      'И ребёнку быстрого поощрения нужно больше, чем наказаний.',
      'поощрение',
    ],
  ])('finds shared words in %s', (_, one, other, word) => {
    const found = rescore(prepareFloor(corpusOf({ A: one, B: other })), [], { from: 'A', to: 'B' });
    expect(markedIn(found.receipts.fromQuote).join()).toContain(word);
  });

  it('knows the small words of a note in another language than its folder', () => {
    const english = strangers(100, () => 'and this is what they were for');
    const texts = {
      ...english,
      Oven: `${OVEN}\nPero entonces también`,
      Boat: 'Pero entonces el barco también sale del puerto con la marea, porque hay viento del norte y olas.',
    };
    expect(pairOf(texts)).toBeNull();
  });
});

describe('a bridge', () => {
  const scoreOf = (shared: string, rest = {}) =>
    sharing(
      `Grandmother kneaded blindfolded, humming ballads: ${shared}`,
      `Skippers smell squalls, gulls scatter, dinghies: ${shared}`,
      rest,
    )?.score ?? 0;
  /** Thirty notes that each hold this, beside words of their own. */
  const crowd = (text: (at: number) => string) =>
    strangers(100, (at) => (at < 30 ? `${text(at)}, ${'y'.repeat(at + 3)}` : ''));

  it.each([
    ['word', '[[heliotrope]]', '[[hate]]'],
    ['phrase', 'heliotrope zephyr', 'horse race'],
  ])('counts less for an everyday %s, however rare in the folder', (_, rare, everyday) => {
    expect(scoreOf(everyday)).toBeLessThan(scoreOf(rare));
  });

  it('counts less for a link whose name is a common word of the folder', () => {
    expect(
      scoreOf(
        '[[heliotrope]]',
        crowd(() => 'heliotropes'),
      ),
    ).toBeLessThan(0.8 * scoreOf('[[heliotrope]]'));
  });

  it('counts less for the front page of a much-cited site than for one of its pages', () => {
    const cited = crowd((at) => `https://example.org/${at}`);
    expect(scoreOf('https://example.org', cited)).toBeLessThan(scoreOf('https://example.org/knots', cited));
    expect(scoreOf('https://example.org')).toBe(scoreOf('https://example.org/knots'));
  });

  it('counts less for a link in a list of links', () => {
    const listed = (links: string) =>
      sharing(
        `Grandmother kneaded blindfolded, humming ballads: ${links}`,
        'Skippers smell squalls, gulls scatter: [[heliotrope]]',
      ).score;
    expect(listed('[[heliotrope]], [[yarrow]], [[tansy]]')).toBeLessThan(listed('[[heliotrope]]'));
  });

  it('is no command that was pasted twice', () => {
    const run = (shared: string) =>
      sharing(
        `Grandmother kneaded blindfolded, humming: ${shared}`,
        `Skippers smell squalls, gulls: ${shared}`,
      );
    expect(run('pipx --global --editable')).toBeNull();
    expect(run('pipx, global, editable')).not.toBeNull();
  });
});

describe('hubs, indexes and labels', () => {
  const fourNotes = { Oven: OVEN, Boat: BOAT, ...strangers(2) };

  it('pairs nothing through an index, and never with it', () => {
    const texts = { ...fourNotes, MEMORY: '[[Oven]] dough loaf crust\n[[Boat]]\n[[Stranger 0]]' };
    expect(dreamAll(corpusOf(texts, { MEMORY: { role: 'index' } })).resonances).toEqual([]);
  });

  it('pairs notes behind an index by their text, and gives the real path', () => {
    const texts = {
      Oven: `${OVEN}\nHumid weather slows proving.`,
      Boat: `${BOAT}\nHumid weather brings fog.`,
      MEMORY: '[[Oven]]\n[[Boat]]',
    };
    const [found, ...rest] = dreamAll(corpusOf(texts, { MEMORY: { role: 'index' } })).resonances;
    expect(found.path).toEqual([found.from, 'MEMORY', found.to]);
    expect(rest).toEqual([]);
  });

  it('pairs nothing through a hub', () => {
    const texts = { ...strangers(14, () => 'more under [[Everything]]'), Everything: OVEN };
    expect(dreamAll(corpusOf(texts)).resonances).toEqual([]);
  });

  it('knows a label by its use', () => {
    const dream = (line: (word: string) => string) =>
      dreamAll(corpusOf({ ...strangers(18, (at) => (at < 5 ? line('y'.repeat(at + 3)) : '')), Topic: OVEN }))
        .resonances;
    expect(dream((word) => `${word} needs [[Topic]]`)).not.toEqual([]);
    expect(dream((word) => `[[Topic]] ${word}`)).toEqual([]);
  });

  it('passes over a catch-all, such as a changelog', () => {
    const withPadding = (notes: number) => {
      const padding = Object.values(strangers(200 + notes))
        .slice(200)
        .join('\n');
      const texts = { Oven: `Timing is like tidal streams.\n${padding}`, 'Tidal stream': BOAT };
      return pairOf(texts, 'Oven', 'Tidal stream');
    };
    expect(withPadding(50)).not.toBeNull();
    expect(withPadding(200)).toBeNull();
  });

  it('takes an unwritten date for no subject', () => {
    const dream = (name: string) =>
      dreamAll(
        corpusOf({ Oven: `${OVEN} since [[${name}]]`, Boat: `${BOAT} near [[${name}]]`, ...strangers(60) }),
      ).resonances;
    expect(dream('Brittany')).toHaveLength(1);
    for (const date of ['2024-11', 'June 2024', 'Mar 3rd, 2026']) expect(dream(date)).toEqual([]);
  });

  it('passes over dated notes among others, but dreams where they are most of the folder', () => {
    const days = {
      '2024-01-05': `${OVEN}\nHumid weather slows proving.`,
      '2024-06-09': `${BOAT}\nHumid weather brings fog.`,
    };
    const diary = Object.fromEntries(
      Object.values(strangers(28)).map((text, at) => [`2023-02-${String(at + 1).padStart(2, '0')}`, text]),
    );
    expect(dreamAll(corpusOf({ ...days, ...strangers(28) })).resonances).toEqual([]);
    expect(pairsOf(dreamAll(corpusOf({ ...days, ...diary })).resonances)).toEqual([
      '2024-01-05 ↔ 2024-06-09',
    ]);
  });
});
