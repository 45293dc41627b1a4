import { describe, expect, it } from 'vitest';
import { rescore } from '../../app/floor/episode.ts';
import { prepareFloor } from '../../app/floor/index/floor.ts';
import { findBridge } from '../../app/floor/score/bridge.ts';
import { corpusOf, dreamAll, markedIn, pairsOf, strangers } from './corpus.ts';

const OVEN =
  'Preheat the oven, shape the dough, dust the basket, score the crust and bake the loaf until it sounds hollow.';
const BOAT =
  'Reef the mainsail, coil the halyard, watch the tide, trim the jib and anchor the dinghy behind the headland.';

const HUMID = [
  'In humid, foggy weather the proving is slow, and has to be watched.',
  'What humid, foggy weather brings is a calm, and we have to row.',
];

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
      `Grandmother kneaded blindfolded, as she was humming her ballads, which goes to show what it is: ${written}`,
      `Skippers smell squalls before the gulls scatter, and that is much the same as this: ${written}`,
      { Patience: 'Waiting.' },
    );
    expect(receipts.evidence[0]).toMatchObject({ kind, label });
    expect(receipts.why).toContain(why);
    expect([markedIn(receipts.fromQuote), markedIn(receipts.toQuote)]).toEqual([[label], [label]]);
  });

  it('adds a shared tag to other evidence', () => {
    const lines = HUMID;
    const tagged = sharing(`${lines[0]} #damp`, `${lines[1]} #damp`);
    expect(tagged.receipts.evidence).toContainEqual(expect.objectContaining({ kind: 'tag', label: 'damp' }));
    expect(tagged.score).toBeGreaterThan(sharing(lines[0], lines[1]).score);
  });

  it('leaves a bare mention to the tidy list, and keeps a pair that shares more than the name', () => {
    const naming = (line: string, other: string) =>
      pairOf({ Oven: `${OVEN}\n${line}`, 'Tidal stream': `${BOAT}\n${other}` }, 'Oven', 'Tidal stream');
    const [line, other] = [
      'The timing of it all is like a tidal stream, as a tidal stream will not wait.',
      'A tidal stream is what sets you off your course, if it is a strong tidal stream.',
    ];
    expect(sharing(line, other)).not.toBeNull();
    expect(naming(line, other)).toBeNull();
    expect(naming(`${line} ${HUMID[0]}`, `${other} ${HUMID[1]}`).traits.lane).toBe('near');
  });

  it.each([
    [
      'thanks',
      'Thanks to Ines Okafor, who was always there for me.',
      'Many thanks to Ines Okafor, as ever, and to all the rest.',
    ],
    [
      'thanks for a reading',
      'I am grateful to Ines Okafor for her sharp comments.',
      'Last, I should thank Ines Okafor for reading this twice.',
    ],
    [
      'a footer',
      'See [[heliotrope]], [[yarrow]], [[tansy]] and [[sorrel]].',
      'See [[heliotrope]], [[yarrow]] and also [[borage]].',
    ],
    [
      'a footer that trails a statement',
      'Grandmother kneaded blindfolded, as she was humming her ballads. See [[heliotrope]] and [[yarrow]].',
      'Skippers smell squalls before the gulls have scattered. See [[tansy]], [[heliotrope]], [[yarrow]].',
    ],
    ['a heading', `# ${HUMID[0]}`, HUMID[1]],
    [
      'the people of an example',
      'Say that Alice owes Bob a loaf, and Mallory knows.',
      'When Alice hails Bob, Mallory is not to hear it.',
    ],
  ])('finds none in %s', (_, line, other) => {
    expect(sharing(line, other)).toBeNull();
  });

  it('takes "thanks to" for a statement where it gives a cause', () => {
    expect(sharing(`Thanks to the sea, it is so. ${HUMID[0]}`, HUMID[1])).not.toBeNull();
  });

  it('takes two notes of a small, deep subfolder for near', () => {
    const laneIn = (folder: string) => {
      const texts = { [`${folder}Oven`]: `${OVEN}\n${HUMID[0]}`, [`${folder}Boat`]: `${BOAT}\n${HUMID[1]}` };
      const traits = Object.fromEntries(Object.keys(texts).map((path) => [path, { title: path.slice(-4) }]));
      const floor = prepareFloor(corpusOf({ ...strangers(100), ...texts }, traits));
      return rescore(floor, [], { from: `${folder}Oven`, to: `${folder}Boat` }).traits.lane;
    };
    expect(['', 'Home/', 'Home/Summer/'].map(laneIn)).toEqual(['far', 'far', 'near']);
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

  it('prefers whole sentences to short lines that share as much', () => {
    expect(
      sharing('Humid, foggy weather slows proving.', 'Humid, foggy weather becalms sailors.')?.score ?? 0,
    ).toBeLessThan(0.7 * sharing(HUMID[0], HUMID[1]).score);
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
  const strengthOf = (line: string, other: string, rest = {}) => {
    const floor = prepareFloor(
      corpusOf({ ...strangers(100), Oven: `${OVEN}\n${line}`, Boat: `${BOAT}\n${other}`, ...rest }),
    );
    return findBridge(floor, floor.indexByPath.get('Boat'), floor.indexByPath.get('Oven'))?.strength ?? 0;
  };
  const sharedStrength = (shared: string, rest = {}) =>
    strengthOf(
      `Grandmother kneaded blindfolded, humming ballads: ${shared}`,
      `Skippers smell squalls, gulls scatter, dinghies: ${shared}`,
      rest,
    );
  /** Thirty notes that each hold this, beside words of their own. */
  const crowd = (text: (at: number) => string) =>
    strangers(100, (at) => (at < 30 ? `${text(at)}, ${'y'.repeat(at + 3)}` : ''));

  it.each([
    ['word', '[[heliotrope]]', '[[hate]]'],
    ['phrase', 'heliotrope zephyr', 'horse race'],
  ])('counts less for an everyday %s, however rare in the folder', (_, rare, everyday) => {
    expect(sharedStrength(everyday)).toBeLessThan(sharedStrength(rare));
  });

  it('counts less for a link whose name is a common word of the folder', () => {
    expect(
      sharedStrength(
        '[[heliotrope]]',
        crowd(() => 'heliotropes'),
      ),
    ).toBeLessThan(0.8 * sharedStrength('[[heliotrope]]'));
  });

  it('counts less for the front page of a much-cited site than for one of its pages', () => {
    const cited = crowd((at) => `https://example.org/${at}`);
    expect(sharedStrength('https://example.org', cited)).toBeLessThan(
      sharedStrength('https://example.org/knots', cited),
    );
    expect(sharedStrength('https://example.org')).toBe(sharedStrength('https://example.org/knots'));
  });

  it('counts less for a link in a list of links', () => {
    const listed = (links: string) =>
      strengthOf(
        `Grandmother kneaded blindfolded, humming ballads: ${links}`,
        'Skippers smell squalls, gulls scatter: [[heliotrope]]',
      );
    expect(listed('[[heliotrope]], [[yarrow]], [[tansy]]')).toBeLessThan(listed('[[heliotrope]]'));
  });

  it('is no command that was pasted twice', () => {
    const run = (shared: string) =>
      strengthOf(
        `Grandmother kneaded blindfolded, humming: ${shared}`,
        `Skippers smell squalls, gulls: ${shared}`,
      );
    expect(run('pipx --global --editable')).toBe(0);
    expect(run('pipx, global, editable')).toBeGreaterThan(0.35);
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
      Oven: `${OVEN}\n${HUMID[0]}`,
      Boat: `${BOAT}\n${HUMID[1]}`,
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
      const texts = { Oven: `${HUMID[0]}\n${padding}`, Boat: `${BOAT}\n${HUMID[1]}` };
      return pairOf(texts);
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
      '2024-01-05': `${OVEN}\n${HUMID[0]}`,
      '2024-06-09': `${BOAT}\n${HUMID[1]}`,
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
