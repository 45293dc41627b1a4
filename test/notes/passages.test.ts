import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseNote } from '../../app/notes/parse/parse-note.ts';
import { parsedWords, visibleWords } from '../../app/notes/parse/words.ts';
import { blank, LOGSEQ, read, type Files } from './support.ts';

const passagesOf = async (text: string | Uint8Array, others: Files = {}) =>
  (await read({ ...blank('fern.md'), ...others, 'note.md': text })).passages('note.md');
const textsOf = async (text: string, others?: Files) =>
  (await passagesOf(text, others)).map((each) => each.text);

describe('a passage', () => {
  it.each([
    ['**Bold**, _slanted_, ~~struck~~, ==lit== and `typed`.', 'Bold, slanted, struck, lit and typed.'],
    ['**粗体：**之后', '粗体：之后'],
    ['One\nline  \nof &amp; \\*words\\*', 'One line of & *words*'],
    ['[[fern#Spores|A label]], [[fern#Spores]] and [another](fern.md)', 'A label, fern and another'],
    ['Seen %%not%% here <!-- nor --> too ^a1b2c3', 'Seen here too'],
    ['A claim[^1] ![alt](a b.png) ![[c.png|200]] stands', 'A claim stands'],
    ['- [x] <span style="color:red">Done</span><br>with List<String>', 'Done with List<String>'],
    ['> [!warning]+ Mind the gap', 'Mind the gap'],
    ['If $\\{a*b*c\\}$ or \\(x_1\\), $$y$$ too', 'If $\\{a*b*c\\}$ or \\(x_1\\), $$y$$ too'],
    ['Escaped \\(by an export\\) \\(2019\\)', 'Escaped (by an export) (2019)'],
    ['So \\[\\pi_1\\] and \\begin{align*} a \\end{align*} hold \\[1\\]', 'So \\[\\pi_1\\] and hold [1]'],
    ['Stray $signs round [[fern]]$', 'Stray $signs round fern$'],
    ['2**3 == 8 and snake_case_name', '2**3 == 8 and snake_case_name'],
  ])('shows %j as its reader sees it', async (text, seen) => {
    expect(await textsOf(text)).toEqual([seen]);
  });

  it('knows its line and role', async () => {
    const text = [
      ...['---', 'created: 2024-01-02', 'tags: [wet, green]', 'description: Plants of the bog', '---'],
      ...['# Bog', '', 'First', 'paragraph.', '', '```', 'code', '```', '', '- one', '  - two', ''],
      ...['| Name | | Use |', '|---|---|---|', '| [[fern\\|Fern]] | | shade |'],
    ].join('\n');
    expect((await passagesOf(text)).map(({ line, role, text }) => `${line} ${role} ${text}`)).toEqual([
      '3 property tags: wet, green',
      '4 prose Plants of the bog',
      '6 heading Bog',
      '8 prose First paragraph.',
      '15 prose one',
      '16 prose two',
      '18 prose Name · Use',
      '20 prose Fern · shade',
    ]);
  });

  it('bounds the words of each reference', async () => {
    const [{ text, references }] = await passagesOf(
      '**See**  [[fern| the *fern* ]], [[Sun Dew#Leaves]], #Wet/Land. [ A book ](https://a.example/x) (https://b.example/y_(z)_w).',
    );
    expect(references.map(({ start, end, ...rest }) => [text.slice(start, end), rest])).toEqual([
      ['the *fern*', { kind: 'note', note: 0 }],
      ['Sun Dew', { kind: 'unwritten', name: 'sun dew' }],
      ['#Wet/Land', { kind: 'tag', name: 'wet/land' }],
      ['A book', { kind: 'source', url: 'https://a.example/x' }],
      ['https://b.example/y_(z)_w', { kind: 'source', url: 'https://b.example/y_(z)_w' }],
    ]);
  });

  it('sees no reference in a number, a code, an anchor, an attachment or a skipped file', async () => {
    const [{ references }] = await passagesOf(
      'Issue #12, #BOG-12, [[BOG-13]], C#, a#b, [[a.pdf]], [x](/about), [[day]]',
      blank('Templates/day.md'),
    );
    expect(references).toEqual([]);
  });

  it('is cut short of an enormous length, but never inside a link or a pasted picture', () => {
    const names = Array.from({ length: 9000 }, (_, n) => `note ${n} of many`);
    const picture = `![](data:image/png;base64,${'A'.repeat(120_000)})`;
    const { passages, pointers } = parseNote(
      `${names.map((name) => `[[${name}]]`).join(' ')} ${picture}`,
      {},
    );
    expect(passages.length).toBeGreaterThan(2);
    expect(pointers.map(({ target }) => target)).toEqual(names);
    expect(passages.some(({ text }) => /AAA|[[\]!]/.test(text))).toBe(false);
  });

  it('holds none of Logseq’s bookkeeping', async () => {
    const text = [
      ...[
        'alias:: Mire',
        'icon:: x',
        'type:: [[Place]]',
        '',
        '- DONE [#A] Drain ^^the^^ ditch',
        '  id:: 64b7f1c2-1111-4000-8000-000000000001',
      ],
      ...[
        '  collapsed:: true',
        '  SCHEDULED: <2024-01-02 Tue>',
        '  :LOGBOOK:',
        '  CLOCK: [2024-01-02 Tue 10:00]',
        '  :END:',
      ],
      ...[
        '- {{query (todo now)}}',
        '- [:div {:class "x"}]',
        '- #+BEGIN_QUERY',
        '  {:query [[fern]]}',
        '  #+END_QUERY',
      ],
      ...['- #+BEGIN_QUOTE', '  Wet is well', '  #+END_QUOTE', '- ![x](../a.png){:height 1, :width 2}'],
    ].join('\n');
    expect(await textsOf(text, LOGSEQ)).toEqual(['type: Place', 'Drain the ditch', 'Wet is well']);
  });

  it('holds a drawing’s words and none of its data', async () => {
    const text = [
      ...[
        '---',
        'excalidraw-plugin: parsed',
        '---',
        '==⚠  Switch to EXCALIDRAW VIEW ⚠==',
        '',
        '%%',
        '# Excalidraw Data',
      ],
      ...['## Text Elements', 'Water table ^Ab3dEf9h', '', '## Element Links', 'Zx81kLmn: [[fern]]', ''],
      ...['## Drawing', '```compressed-json', 'N4KAkARALgng', '```', '%%'],
    ].join('\n');
    expect(await textsOf(text)).toEqual(['Water table', 'fern']);
  });

  it.each([
    ['straight after a list item', '- Mist the [[fern]].\n', 'fern'],
    ['with a space in a file name', 'Mist the [[fern]].\n\n', 'tree fern'],
  ])('leaves out the definitions that Foam appends, %s', async (_, own, file) => {
    const footer = `[//begin]: # "Generated"\n[fern]: ${file} "Fern"\n[//end]: # "Generated"`;
    expect(await textsOf(`${own}${footer}\nAdded later.`)).toEqual(['Mist the fern.', 'Added later.']);
  });

  it('leaves out what another tool dreamt into a daily log', async () => {
    const text =
      'Mine.\n\n<!-- openclaw:dreaming:rem:start -->\n- Its [[fern]].\n<!-- openclaw:dreaming:rem:end -->';
    expect(await textsOf(text)).toEqual(['Mine.']);
  });

  it('is trimmed, with its references inside it, whatever is typed', () => {
    const pieces = [
      ...'[]()!#*_`<>|\\^=%$:{}@- \n\ta&',
      '[[',
      ']]',
      '%%',
      '<!--',
      '-->',
      '```',
      '---\n',
      'https://a.b',
      ':: ',
      '==',
    ];
    const texts = fc
      .array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' })
      .map((some) => some.join(''));
    fc.assert(
      fc.property(texts, fc.boolean(), (typed, hasBlocks) => {
        for (const { text, spans } of parseNote(typed, { hasBlocks }).passages) {
          expect(text).toMatch(/^\S(?:.*\S)?$/);
          for (const { start, end } of spans) expect(text.slice(start, end)).toMatch(/^\S(?:.*\S)?$/);
          expect(spans.every(({ end }) => end <= text.length)).toBe(true);
        }
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});

it('gets the same words from a line with and without the parser', () => {
  const pieces = [
    ...'[]!#*<|=%$:{@&~(;/ \na1苔',
    '[[a]]',
    '[[1]]',
    '[[a b ]]',
    '[[a.md]]',
    '[[a_*]]',
    'https',
    'amp',
  ];
  const lines = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((some) => some.join(''));
  const env = () => ({
    syntax: { mentionTarget: String },
    closer: null,
    comments: [],
    attachments: [],
    comesLater: () => true,
  });
  fc.assert(
    fc.property(lines, (line) => void expect(visibleWords(line, env())).toEqual(parsedWords(line, env()))),
    { seed: 2, numRuns: 5000 },
  );
});

describe('a file as people save it', () => {
  const text = '---\ntags: [wet]\n---\n# Caf\u00e9\n\n- [[fern]] 苔\n- two\n';
  const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le');

  it.each([
    ['CRLF', text.replaceAll('\n', '\r\n')],
    ['CR', text.replaceAll('\n', '\r')],
    ['a byte-order mark', `\ufeff${text}`],
    ['UTF-16', utf16],
    ['big-endian UTF-16', Buffer.from(utf16).swap16()],
    ['decomposed accents', text.normalize('NFD')],
    ['trailing spaces', text.replaceAll('\n', ' \n')],
    ['no final line end', text.trimEnd()],
  ])('reads the same with %s', async (_, saved) => {
    expect(await passagesOf(saved)).toEqual(await passagesOf(text));
  });

  it.each([
    ['Windows-1252', Buffer.from(text, 'latin1')],
    ['UTF-16 without its mark', Buffer.from('Plain words', 'utf16le')],
    ['binary', Buffer.from([0x89, 0x50, 0, 1])],
  ])('is skipped, with the cause, in %s', async (_, saved) => {
    const { skipped, paths } = await read({ ...blank('fern.md'), 'note.md': saved });
    expect(skipped['note.md']).toMatch(/save it as UTF-8/);
    expect(paths).toEqual(['fern.md']);
  });
});

describe('a hostile note', () => {
  const bomb = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`).join(
    '\n',
  );

  it.each([
    ['opening brackets', '['.repeat(100_000)],
    ['opened links', '[a]('.repeat(25_000)],
    ['one long line', 'word *and* '.repeat(20_000)],
    ['opened shortcodes', '{{< a '.repeat(20_000)],
    ['opened fields', '[a:: (b:: [@c; '.repeat(5_000)],
    ['nested page names', '[[a '.repeat(25_000)],
    ['nested admonitions', `${'```ad-a\n'.repeat(10_000)}\`\`\``],
    ['nested lists', '- '.repeat(50_000)],
    ['nested quotes', '>'.repeat(100_000)],
    ['nested YAML', `---\na: ${'['.repeat(50_000)}${']'.repeat(50_000)}\n---`],
    ['a YAML alias bomb', `---\nk0: &a0 ["[[x]]"]\n${bomb}\n---`],
    ['a YAML alias that holds itself', '---\na: &a [*a]\n---'],
  ])('of %s yields no more than its size, and hides no link after it', (_, hostile) => {
    const { passages, pointers } = parseNote(`${hostile}\n\n[[fern]]`, {});
    expect(pointers.at(-1)?.target).toBe('fern');
    expect(passages.map(({ text }) => text).join('').length).toBeLessThan(hostile.length + 100);
  });
});
