import { mkdirSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { blank, folderWith, linksIn, LOGSEQ, OBSIDIAN, read, targetsOf, type Files } from './support.ts';

const ID = '5e'.repeat(16);
const NOTES = blank('fern.md', 'moss.md');
const AGENT = blank('SOUL.md', 'AGENTS.md');
const withKeys = (yaml: string) => `---\n${yaml}\n---\nWords.`;

describe('a link in the wrapping of another app', () => {
  it.each([
    '[it]({{<ref "fern#spores">}})',
    '[it]({{% relref path="/fern.md" lang="en" %}} "Fern")',
    "<a href='{{< ref fern >}}'>it</a>",
    'Read {{< backlink "fern" >}}.',
    '{{< card title="moss" link="/fern/" >}}',
    '[it]({{ site.baseurl }}{% link fern.md %}#spores)',
    '[it]({{ "/fern.html" | relative_url }})',
    '[it]({{site.url}}{{site.baseurl}}/fern/)',
    '<Link to="/fern/">it</Link>',
    '~~~ad-note\ntitle: On [[fern]]\ncollapse: open\n\n```\n[[moss]]\n```\n~~~',
    '- Wet\n  ```{tip} Spores\n  :class: wide\n  [it](fern.md)\n  ```',
    '???+ plant "Wet"\n    === "Shade"\n\n        - [it](fern.md)\n\n    ```\n    [[moss]]\n    ```',
    'Term\n:   First.\n\n    [[fern]]',
    '[it](bear://x-callback-url/open-note?title=fern)',
    '#[[fern]]',
    '{{[[embed-path]]: [[fern]]}} {{[[moss]]}}',
    '[[care of [[fern]]]]',
    'Shade suits it [cf. @fern, ch. 2].',
    'Filed in ./fern.md.',
    '---\nrelated: [fern.md]\n---',
    'Repot it [kin:: [[fern]]]',
  ])('is read in %j', async (text) => {
    expect(await targetsOf(text, NOTES)).toEqual(['fern.md']);
  });

  it.each([
    '`[it]({{< ref "moss" >}})`',
    '{{< figure src="moss" >}} {% include moss %}',
    '[it]({{ site.shop }}/moss/)',
    '{%- highlight md -%}\n\n[[moss]]\n\n{%endhighlight%}',
    '{{< highlight md >}}\n\n[[moss]]\n\n{{</highlight>}}',
    '[it](/tags/moss/) [it](/wiki/moss) [it](/2020/moss/) [it](https://example.org/moss/)',
    '!!! note\n\n        [[moss]]',
    '```admin\n[[moss]]\n```',
    '[[moss/Spores]]',
    'Ask @moss, or [@moss](https://example.org), at me@moss.org.',
    'It is in peat moss.md, `./moss.md`, bog/moss.md or ./moss.md.bak',
    '`= [[moss]].height`',
  ])('is not seen in %j', async (text) => {
    expect(await targetsOf(text, NOTES)).toEqual([]);
  });

  it.each<[string, string, string?, Files?]>([
    ['[it](/bog/tree-fern/#top)', 'content/bog/Tree Fern.md'],
    ['[it](/bog/peat/index.html)', 'content/en/bog/peat/index.md'],
    ['[it](/bog)', 'bog/_index.md'],
    ['[it](/plants/peat)', '_plants/peat.md'],
    ['[it](/walks/2021/06/05/peat.html)', '_posts/2021-06-05-peat.markdown'],
    ['[it](/bog/turf/)', 'bog/peat.md', withKeys('slug: turf')],
    ['[it](/old/)', 'peat.md', withKeys('redirect_from: [/old.html]')],
    ['[it](/turf)', 'peat.md', '+++\n# Moved\nurl = "/turf/"\n+++'],
    [
      '[it](https://www.bog.example/garden/peat/)',
      'peat.md',
      '',
      { '_config.yml': 'url: https://bog.example\nbaseurl: /garden' },
    ],
    ['[[Peat/how it forms]]', 'Peat.textbundle/text.md', '## How it forms'],
    ['[[Wet\\/dry/Signs]]', 'Wet-dry.md', '# Wet/dry\n## Signs'],
    ['[[[[peat]] cutting]]', 'pages/x.md', 'title:: [[peat]] cutting', LOGSEQ],
    ['[[[[peat]] cutting]]', 'peat cutting.md'],
    ['As @lind1998bogs shows', 'Bogs.md', withKeys('citationKey: lind1998bogs')],
    [`[Peat (cut) [old]](Peat%20cut)%20${ID}.md)`, `Peat cut) ${ID}.md`],
    [`Kin: Peat, cut (Bog/Peat,%20cut%20${ID}.md)`, `Bog/Peat, cut ${ID}.md`],
    ['Moved to `peat.md`.', 'memory/peat.md', '', AGENT],
    ['In ~/.openclaw/workspace/memory/peat.md', 'memory/peat.md'],
    ['[it](/2021/06/peat/)', '2021-06-05-peat.md'],
    ['[[peat]]', 'peat.qmd'],
    ['[it](peat cutting.mdx)', 'peat cutting.mdx'],
  ])('%s leads to %s', async (text, path, content = '', others = {}) => {
    expect(await targetsOf(text, { ...others, [path]: content })).toEqual([path]);
  });

  it('leads from a page to its neighbour, and into the chosen part of a site', async () => {
    const folder = folderWith({
      ...blank('peat.md', 'bog/peat.md', 'bog/turf.md', 'bog/sedge.md'),
      'bog/a.md': '[1](../peat/) [2](/bog/turf/) [3](/fen/sedge/)',
    });
    expect((await folder.read()).links).toEqual(['bog/a.md > bog/peat.md', 'bog/a.md > bog/turf.md']);
    expect(await linksIn(folder.at('bog'))).toEqual(['a.md > peat.md', 'a.md > turf.md']);
  });

  it('leads nowhere if two notes could be meant, or the note lies elsewhere', async () => {
    const others = blank('en/peat.md', 'de/peat.md', 'bog/sedge.md', 'a/cut-turf.md', 'b/cut-turf.md');
    expect(await targetsOf('[1](/peat/) [2](/sedge/) cut-turf.md', others)).toEqual([]);
  });

  it('leads to a wiki’s page by a name with spaces, or by the wiki’s own address', async () => {
    const folder = folderWith({
      ...blank('bog.wiki/Cut-Peat.md', 'bog.wiki/Wet-Moss.md', 'bog.wiki/FAQ.md'),
      'bog.wiki/a.md': 'See [the [old] fuel](Cut Peat#tools).',
      'bog.wiki/b.md':
        '[it](https://github.com/fen/Bog/wiki/Wet%20Moss) https://gitlab.com/fen/bog/-/wikis/Cut-Peat',
      'bog.wiki/c.md': '[it](https://github.com/fen/marsh/wiki/FAQ) [it](https://example.org/bog/wiki/FAQ)',
    });
    expect(await linksIn(folder.at('bog.wiki'))).toEqual([
      'a.md > Cut-Peat.md',
      'b.md > Cut-Peat.md',
      'b.md > Wet-Moss.md',
    ]);
    expect(await targetsOf('See [1](Cut Peat).', blank('Cut Peat.md'))).toEqual([]);
  });

  it('takes no label for a target where the app puts the label last', async () => {
    expect(await targetsOf('[[to write|moss]]', { ...NOTES, ...OBSIDIAN })).toEqual([]);
    expect(await targetsOf('[[to write|moss]] [[fern|it]]', NOTES)).toEqual(['fern.md']);
  });

  it.each(['[it](My Diary)', '[it](My%20Diary)', '[it](My-Diary)'])(
    'withholds %j in a wiki, if that page is excluded',
    async (text) => {
      const files = { ...blank('Home.md', '_Sidebar.md', 'My-Diary.md'), 'note.md': `Public.\n\n${text}` };
      const { passages } = await read(files, { globs: ['My-Diary'] });
      expect(passages('note.md').map((passage) => passage.text)).toEqual(['Public.']);
    },
  );

  it.each([
    '[it]({{< relref "Diary" >}})',
    '[it](/unknown/place/diary/)',
    '[[Diary/June]]',
    'See [@diary].',
    'See old/Diary.md.',
    '```ad-note\ntitle: [[Diary]]\nPrivate.\n```',
    '!!! note "[[Diary]]"\n    Private.',
  ])('withholds what %j says of an excluded note', async (text) => {
    const files = { 'Diary.textbundle/text.md': '# June', 'note.md': `Public.\n\n${text}\n\nPublic.` };
    const { passages, paths } = await read(files, { globs: ['Diary'] });
    expect(paths).toEqual(['note.md']);
    expect(passages('note.md').map((passage) => passage.text)).toEqual(['Public.', 'Public.']);
  });
});

describe('a canvas', () => {
  const canvas = (...edges: string[]) =>
    JSON.stringify({
      nodes: [
        { id: 'f', file: 'fern.md' },
        { id: 'm', file: 'moss.md' },
        { id: 'p', text: '[[peat]]' },
        { id: 't', text: 'Unlike [[moss]]' },
      ],
      edges: edges.map(([fromNode, toNode]) => ({ fromNode, toNode })),
    });

  it('links the notes that its arrows join, as long as they do and it is not excluded', async () => {
    const folder = folderWith({ ...NOTES, ...blank('peat.md'), 'Bog.canvas': canvas('mf', 'ft', 'fx') });
    expect((await folder.read()).links).toEqual(['moss.md > fern.md']);
    folder.write('Bog.canvas', `\ufeff${canvas('fp')}`);
    expect((await folder.read()).links).toEqual(['fern.md > peat.md']);
    expect((await folder.read({ globs: ['*.canvas'] })).links).toEqual([]);
  });

  it('is named if it cannot be read', async () => {
    const { skipped } = await read({ ...NOTES, 'Bog.canvas': '{"nodes":', 'New.canvas': '' });
    expect(skipped).toEqual({ 'Bog.canvas': 'unavailable: not a valid canvas, so its arrows are not read' });
  });
});

describe('scaffolding', () => {
  it.each([
    [
      'shortcodes',
      '{{< aside\n  side="left" >}}Peat{{< /aside >}} burns{: .hot}.\n\n{% include x.html a=b %}',
    ],
    ['a Liquid comment', '{% comment %}\nTo do.\n\nLater.\n{% endcomment %}\n\nPeat burns.'],
    ['TOML', '+++\n[extra]\nnote = """\nShort\n"""\ndate = 2021-06-05\n+++\nPeat burns.'],
    [
      'MDX',
      "import {\n  Tabs,\n} from 'tabs';\n\nexport const a = {\n  b: 1,\n};\n\n<Tabs>\nPeat {/* a */}burns.\n</Tabs>",
    ],
    ['an indented admonition', '!!! danger inline end\n\tPeat burns.'],
    ['colons', '::: {.callout-note icon=false}\nPeat burns.\n:::'],
    ['a titled admonition', ':::tip[Peat burns.]\n:::'],
    ['a fenced admonition', '```ad-warning\ncollapse: true\nicon: fire\nPeat burns.\n```'],
    ['Dataview', 'Peat `$= dv.current()` (does:: burns)[last seen:: 2021-06-05].\n\n`=this.file.ctime`'],
    [
      'Readwise',
      '## Metadata\n- Author: [[A. Lind]]\n- Full Title: The long story of the bogs of the north\n- Category: #books\n\n## Highlights\n- Peat burns. ([Location 12](https://readwise.io/to_kindle?a=1))',
    ],
    [
      'a chat',
      '- **Session Key**: agent:main\n\nuser: Sender (untrusted metadata):\n```json\n{}\n```\n\nassistant: NO_REPLY\nassistant: [[reply_to_current]] Peat burns.',
    ],
  ])('of %s is no passage', async (_, text) => {
    const { passages } = await read({ 'note.md': text });
    expect(passages('note.md')).toMatchObject([{ text: 'Peat burns.', references: [] }]);
  });

  it.each([
    '??? why it burns',
    '!!! so hot',
    'User: admin',
    'Use `= 5` and std::vector (see a::b)',
    'import duties rose',
  ])('is not seen in %j', async (text) => {
    const { passages } = await read({ 'note.md': text });
    expect(passages('note.md')).toMatchObject([{ text: text.replaceAll('`', '') }]);
  });

  it('keeps the lines of what is inside it', async () => {
    const { passages } = await read({ 'a.md': 'One\n\n```ad-tip\nicon: x\n\nSix\n```\n!!! tip\n\n    Ten' });
    expect(passages('a.md').map(({ line }) => line)).toEqual([1, 6, 10]);
  });

  it('of Notion is not quoted, while its links and tags count', async () => {
    const [page, other] = [`Peat ${'0'.repeat(32)}.md`, `Bog ${ID}.md`];
    const files = {
      [page]: `# Peat\n\nSummary: What we cut in June, and how long it took to dry.\nTags: fuel\nFrom: Bog%20${ID}.md\n\nNote: it burns.`,
      [other]: '# Bog\n\nWarning: the path is soft after rain.',
    };
    const { links, passages } = await read(files);
    expect(links).toEqual([`${page} > ${other}`]);
    expect([page, other].flatMap(passages).map(({ text }) => text)).toEqual([
      'Peat',
      'Note: it burns.',
      'Bog',
      'Warning: the path is soft after rain.',
    ]);
    expect((await read(files, { tags: ['fuel'] })).paths).toEqual([other]);
  });

  it('in TOML can exclude a note', async () => {
    const files = {
      'a.md': '+++\n[params]\nlull = false\n+++',
      'b.md': '+++\n[taxonomies]\ntags = [\n "wet",\n]\n+++',
    };
    expect((await read({ ...files, 'c.md': '+++\nlull = true\n+++' }, { tags: ['wet'] })).paths).toEqual([
      'c.md',
    ]);
  });
});

it.each<[string, string, string, Files]>([
  ['markdown', 'Peat.textbundle/text.markdown', 'See also [[Peat]]', {}],
  ['wiki', 'bog/Cut-Peat.md', 'See also [[Cut Peat|Cut-Peat]]', blank('Home.md', '_Sidebar.md')],
  ['wiki', 'bog/peat.md', 'See also [[peat|bog/peat]]', { 'home.md': '[[the fuel|bog/peat]]' }],
  ['roam', 'Bog/Peat.md', '- See also [[Bog/Peat]]', { 'June 5th, 2021.md': '- x' }],
  ['roam', '[[Peat]] cutting.md', '- See also [[[[Peat]] cutting]]', {}],
  ['site', 'bog/peat.md', 'See also [peat]({{< relref "bog/peat.md" >}})', { 'hugo.toml': 'title = "x"' }],
  ['site', '_posts/2021-06-05-a.md', 'See also [2021-06-05-a]({% post_url 2021-06-05-a %})', {}],
  ['site', 'bog/peat.md', 'See also [peat]({% link bog/peat.md %})', { '_config.yml': 'title: x' }],
])('in a %s folder, links to %s as its app would', async (dialect, to, line, others) => {
  const { graph, draftLink } = await read({ ...others, 'a.md': '- Wet.\n', [to]: '- Dry.\n' });
  expect([graph.dialect, draftLink({ from: 'a.md', to: [to] }).text]).toEqual([dialect, line]);
});

describe('a file that is not read', () => {
  it('is named if it looks like a note', async () => {
    const { skipped } = await read(blank('a.md', 'b.org', 'c/d.TXT', 'e.png', 'LICENSE.txt', '.f.org'));
    expect(Object.keys(skipped)).toEqual(['b.org', 'c/d.TXT']);
    expect(skipped['b.org']).toMatch(/^ignored: not Markdown/);
  });

  // Other systems allow no such name.
  it.runIf(process.platform === 'linux')('is said to have a name that is not UTF-8', async () => {
    const folder = folderWith(NOTES);
    const inLatin1 = (name: string) =>
      Buffer.concat([Buffer.from(folder.at('/')), Buffer.from(name, 'latin1')]);
    writeFileSync(inLatin1('caf\xe9.md'), 'Words.');
    mkdirSync(inLatin1('\xe9t\xe9'));
    const reason = 'unavailable: its name is not UTF-8 (rename it)';
    expect((await folder.read()).skipped).toEqual({ 'caf\ufffd.md': reason, '\ufffdt\ufffd': reason });
  });
});
