import { describe, expect, it } from 'vitest';
import { blank, OBSIDIAN, read, targetsOf } from './support.ts';

const NOTES = blank('fern.md', 'moss.md');

describe('what counts as a link', () => {
  it.each([
    ['a label, heading and block', '[[fern#Spores#Ripe|the fern]] [[fern#^a1]]'],
    ['an embed', '![[fern]]'],
    ['a Markdown embed', '![](fern.md)'],
    ['a Markdown link without an extension', '[it](fern)'],
    ['a Markdown link with a title', '[it](./fern.md#spores "Fern")'],
    ['a link whose label is a picture', '[![badge](badge.png)](fern.md)'],
    ['a link whose label is a wikilink', '[see [[fern]] here](https://example.org)'],
    ['a reference link', '[it][f]\n\n[f]: fern.md\n[unused]: moss.md'],
    ['an HTML link', '<a href="fern.md">it</a>'],
    ['an Obsidian address', '[it](obsidian://open?vault=Notes&file=fern)'],
    ['a heading', '## About [[fern]]'],
    ['a callout', '> [!tip]- Title\n> See [[fern]]'],
    ['a callout’s title', '> [!tip] [[fern]]'],
    ['a task', '- [ ] water [[fern]]'],
    ['a footnote', 'Claim.[^1]\n\n[^1]: [[fern]]'],
    ['a footnote’s second paragraph', 'Claim.[^n]\n\n[^n]: First.\n\n    [[fern]]'],
    ['an inline footnote', 'Claim.^[see [[fern]]]'],
    ['a table, with an escaped pipe', '| a |\n| - |\n| [[fern\\|it]] |'],
    ['a table, with a bare pipe', '| a |\n| - |\n| [[fern|it]] |'],
    ['a table cell past the header’s last', 'a | b\n--|--\n1 | 2 | [[fern]]'],
    ['a block of HTML', '<details>\n<summary>More</summary>\n[[fern]]\n</details>'],
    ['a highlight', '==very [[fern]]=='],
    ['an outline indented under a heading', '## Plants\n\t- wet\n\t\t- [[fern]]'],
    ['a bullet indented too far', '- wet\n\t\t\t- [[fern]]'],
    [
      'a list eighty deep',
      Array.from({ length: 80 }, (_, n) => `${'  '.repeat(n)}- x`).join('\n') + ' [[fern]]',
    ],
    ['the text after a deep quote', `${'>'.repeat(300)} deep\n\n[[fern]]`],
    ['the text after a comment', '<!-- [[moss]] --> [[fern]]'],
    ['the text after a long comment', '%% one\n\n[[moss]]\n\ntwo %% [[fern]]'],
    [
      'the text before a Kanban board’s settings',
      '- [ ] [[fern]]\n\n%% kanban:settings\n```\n{"a":"[[moss]]"}\n```\n%%',
    ],
    ['the text after a comment sign in code', '`%%` and `<!--`\n\n[[fern]]\n\n`%%` and `-->`'],
    ['the text after a comment sign in a fence', '```mermaid\n%% chart\n```\n\n[[fern]]'],
    ['the text after a stray percent sign', 'Sure, 100%% sure.\n\n[[fern]]'],
    ['the text after a stray backtick', 'it`s\n\n[[fern]] `'],
    ['the text between prices', '$5 for [[fern]], $$ for more'],
    ['the text between two rules', '---\nAbout [[fern]].\n\n---\nMore.'],
    ['a property', '---\nup: "[[fern|it]]"\n---'],
    ['an unquoted property', '---\nup: [[fern]]\n---'],
    ['an unquoted list property', '---\nup:\n  - [[fern]]\n---'],
    ['a nested property', '---\nplant:\n  kin: ["[[fern]]"]\n---'],
    ['a Markdown link in a property', '---\nup: "[it](fern.md)"\n---'],
    ['a property beside a broken one', '---\nday: {{date}} {\nup: "[[fern]]"\n---'],
    ['a repeated property', '---\nup: a\nup: "[[fern]]"\n---'],
    ['an inline property', 'kin:: [[fern]]'],
  ])('finds one in %s', async (_, text) => {
    expect(await targetsOf(text, NOTES)).toEqual(['fern.md']);
  });

  it.each([
    ['inline code', '`[[moss]]` and ``a ` [it](moss.md)``'],
    ['a fence', '~~~\n[[moss]]\n~~~'],
    ['a fence in a fence', '````\n```\n[[moss]]\n```\n````'],
    ['a fence in a list', '- run\n\t- ```sh\n\t  [[moss]]\n\t  ```'],
    ['a fence in a quote', '> ```\n> [[moss]]\n> ```'],
    ['a fence that is never closed', '```\n[[moss]]'],
    ['indented code', 'Run:\n\n    [[moss]]'],
    ['HTML code', '<code>[[moss]]</code>\n\n<pre>\n\n[[moss]]\n\n</pre>'],
    ['a formula', '$$\nx = [[moss]]\n$$'],
    ['a comment over several paragraphs', 'Text <!-- a\n\n[[moss]]\n\n- [[moss]]\n\nb --> text'],
    ['a comment that is never closed', '%%\n[[moss]]'],
    ['a comment in the frontmatter', '---\n# [[moss]]\na: b\n---'],
    ['escaped brackets', '\\[\\[moss]] \\[it](moss.md)'],
    ['empty brackets', '[[]] [[ ]] [[|moss]] []()'],
    ['a link to the note itself', '[[note]] [[#moss]] [it](#moss)'],
    ['a web address', '[it](https://example.org/moss.md) https://example.org/moss.md [it](//moss.md)'],
    ['an attachment', '![[moss.png]] [[moss.pdf]] ![moss](moss.png)'],
    ['a template’s variable', '[[{{moss}}]] <% [[moss]] %>'],
    ['a tag', '#moss'],
    ['a path that leads elsewhere', '[[bog/moss]] [it](../moss.md)'],
  ])('finds none in %s', async (_, text) => {
    expect(await targetsOf(text, NOTES)).toEqual([]);
  });

  it('lists a link once, however often it is written', async () => {
    const { links } = await read({ ...NOTES, 'a.md': '[[fern]] [[Fern]] [it](fern.md)\n\n[fern]: fern.md' });
    expect(links).toEqual(['a.md > fern.md']);
  });
});

describe('which note a link means', () => {
  it.each([
    ['[[ TREE  fern ]]', 'Tree Fern.md'],
    ['[[Tree Fern.md]]', 'Tree Fern.md'],
    ['[[shout]]', 'SHOUT.MD'],
    ['[[long]]', 'long.markdown'],
    ['[it](long.markdown)', 'long.markdown'],
    ['[[Vue.js]]', 'Vue.js.md'],
    ['[[C# basics]]', 'C# basics.md'],
    ['[[C# basics#Types]]', 'C# basics.md'],
    ['[[Tree Fern# Spores]]', 'Tree Fern.md'],
    ['[[Plan [old]]]', 'Plan [old].md'],
    ['[[snake_case_name *x*]]', 'snake_case_name *x*.md'],
    ['[[Cr\u00e8me]]', 'Cre\u0300me.md'],
    ['[[Cre\u0300me]]', 'Cr\u00e8me.md'],
    ['[it](Cre%CC%80me.md)', 'Cr\u00e8me.md'],
    ['[it](Tree%20Fern.md)', 'Tree Fern.md'],
    ['[it](Tree Fern.md)', 'Tree Fern.md'],
    ['[it](50%%20off.md)', '50% off.md'],
    ['[it](C%23.md)', 'C#.md'],
    ['[it](Fern%20(wild).md)', 'Fern (wild).md'],
    ['[it](/bog/peat.md)', 'bog/peat.md'],
    ['[it](bog\\peat.md)', 'bog/peat.md'],
    ['[it](peat.md)', 'bog/peat.md'],
    ['[[bog/peat]]', 'north/bog/peat.md'],
    ['[it](bog/)', 'bog/README.md'],
    ['![[photo.png]]', 'photo.png.md'],
    ['[[Tree Fern]]', 'tree-fern.md'],
  ])('%s is %s', async (text, path) => {
    expect(await targetsOf(text, blank(path))).toEqual([path]);
  });

  it('takes no part of a name for an extension', async () => {
    expect(await targetsOf('[[help.markdown]]', blank('help.md', 'help.markdown.md'))).toEqual([
      'help.markdown.md',
    ]);
  });

  it('prefers the name that is spelt in the same case', async () => {
    expect(await targetsOf('[[Peat]]', blank('a/peat.md', 'b/Peat.md'))).toEqual(['b/Peat.md']);
  });

  it('prefers the nearest namesake', async () => {
    const others = blank('a/peat.md', 'b/deep/peat.md');
    expect(await targetsOf('[[peat]]', others, 'b/note.md')).toEqual(['b/deep/peat.md']);
  });

  it('starts a wikilink’s path at the top, and a Markdown link’s beside the note', async () => {
    const others = { ...OBSIDIAN, ...blank('bog/peat.md', 'a/bog/peat.md') };
    expect(await targetsOf('[[bog/peat]]', others, 'a/note.md')).toEqual(['bog/peat.md']);
    expect(await targetsOf('[it](bog/peat.md)', others, 'a/note.md')).toEqual(['a/bog/peat.md']);
  });

  it.each([
    'aliases: [Turf, Sod]',
    'aliases:\n- Turf',
    'alias: Sod, Turf',
    'aliases: [Turf]\nday: {{date}} {',
  ])('follows the alias in %j', async (yaml) => {
    expect(await targetsOf('[[turf]]', { ...OBSIDIAN, 'peat.md': `---\n${yaml}\n---` })).toEqual(['peat.md']);
  });

  it('keeps a comma that is part of an alias in a list', async () => {
    const { note } = await read({ ...OBSIDIAN, 'a.md': '---\naliases: ["Bog, raised"]\n---' });
    expect(note('a.md').names).toEqual(['a', 'Bog, raised']);
  });

  it('follows no alias that a file has for a name, or that two notes share', async () => {
    const aliased = '---\naliases: [turf, sod]\n---';
    expect(
      await targetsOf('[[turf]] [[sod]]', { 'a.md': aliased, 'b.md': aliased, 'x/turf.md': '' }),
    ).toEqual(['x/turf.md']);
  });
});
