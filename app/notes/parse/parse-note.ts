import { fold } from '../names.ts';
import { blocksOf, type Block } from './blocks.ts';
import { withoutDrawingData } from './drawing.ts';
import { splitFrontmatter } from './frontmatter.ts';
import { optOutOf } from './opt-out.ts';
import type { ParsedPassage, Pointer, Property, Syntax } from './parsed.ts';
import { namesIn, passageOfProperty, propertyOfLine, TAG_KEYS, valuesOf } from './properties.ts';
import { afterUnseen, type NoteEnv } from './unseen.ts';
import { wordsOf } from './words.ts';

/** A task's box, a callout's type, or a line that only Logseq reads. */
const MARKER =
  /^\s*(?:\[[ xX/>!?*-]\](?:\s+|$)|\[![^[\]]+\][+-]?|#\+(?:BEGIN|END)_(?:QUOTE|NOTE|TIP|IMPORTANT|CAUTION|PINNED|WARNING|CENTER|VERSE)\b|(?:SCHEDULED|DEADLINE): <.*)/;

export interface ParsedNote {
  readonly passages: readonly ParsedPassage[];
  /** Those of the whole note: its frontmatter, and `key:: value` lines in its first block. */
  readonly properties: readonly Property[];
  /** The heading that opens the note, if it is the only one of the first level. */
  readonly heading: string | undefined;
  /** All that it points at, each only once. */
  readonly pointers: readonly Pointer[];
  readonly blockIds: readonly string[];
  /** Everything that could be meant as a tag, folded. An exclusion goes by these. */
  readonly tags: readonly string[];
  /** Why the note asks not to be read. */
  readonly optOut: string | null;
  /** What would end the comment that is still open at the end of the note. */
  readonly closer: string | null;
  /** The fence of the code that the note ends with, which may be open too. */
  readonly lastFence: string | undefined;
}

export function parseNote(typed: string, syntax: Syntax): ParsedNote {
  const text = typed
    .replace(/^\ufeff+/, '')
    .replace(/\r\n?/g, '\n')
    .normalize('NFC');
  const frontmatter = splitFrontmatter(text);
  const isDrawing = frontmatter.properties.some(({ key }) => key === 'excalidraw-plugin');
  const body = isDrawing ? withoutDrawingData(frontmatter.body) : frontmatter.body;

  let line = 0;
  const lastLineWith = lastLines(body);
  const env: NoteEnv = {
    syntax,
    closer: null,
    comments: [],
    attachments: [],
    comesLater: (end) => lastLineWith(end) > line,
  };
  const passages = frontmatter.properties.flatMap((property) => passageOfProperty(property, env) ?? []);
  const inline: Property[] = [];
  const opening: Property[] = [];
  const titles: ParsedPassage[] = [];
  const contents: string[] = [];
  let first: Block | undefined;
  let lastFence: string | undefined;

  for (const block of blocksOf(body, env)) {
    first ??= block;
    lastFence = block.fence;
    const wasSeen = env.closer === null;
    const content = afterUnseen(block.content, env);
    if (block.kind === 'code' || content === '') continue;
    contents.push(content);
    line = block.line + newlinesIn(block.content);
    let passage: ParsedPassage | null;
    if (block.kind === 'property' && wasSeen) {
      const property = propertyOfLine(content, block.line);
      inline.push(property);
      if (block.paragraph === first.paragraph) opening.push(property);
      passage = passageOfProperty(property, env);
    } else passage = passageOfBlock(block.kind, content, line - newlinesIn(content), env);
    if (!passage || passage.text === '') continue;
    passages.push(passage);
    if (block.kind === 'title') titles.push(passage);
  }

  const properties = [...frontmatter.properties, ...inline];
  const prose = contents.join('\n');
  const pointers = pointersOf(passages, env.attachments);
  return {
    passages: passages.filter((passage) => passage.text !== ''),
    properties: [...frontmatter.properties, ...opening],
    heading: titles.length === 1 && first?.kind === 'title' ? titles[0]?.text : undefined,
    pointers,
    blockIds: valuesOf(inline, ['id']),
    tags: tagsOf(pointers, properties, prose, env.comments),
    optOut: optOutOf(frontmatter, properties, [prose, ...env.comments]),
    closer: env.closer,
    lastFence,
  };
}

function passageOfBlock(kind: Block['kind'], content: string, line: number, env: NoteEnv): ParsedPassage {
  const { marker } = env.syntax;
  const unmarked = marker ? content.replace(MARKER, '').replace(marker, '') : content.replace(MARKER, '');
  const role = kind === 'title' || kind === 'heading' ? 'heading' : 'prose';
  const { text, spans } = wordsOf(unmarked, env, kind === 'row');
  return { text, spans, line, role };
}

function pointersOf(passages: readonly ParsedPassage[], attachments: readonly string[]): Pointer[] {
  const pointers = new Map<string, Pointer>(
    attachments.map((target) => [`name${target}`, { kind: 'name', target }]),
  );
  for (const { spans } of passages) {
    for (const { kind, target } of spans) pointers.set(kind + target, { kind, target });
  }
  return [...pointers.values()];
}

function tagsOf(
  pointers: readonly Pointer[],
  properties: readonly Property[],
  prose: string,
  comments: readonly string[],
): string[] {
  // Exports, and frontmatter that is not at the very top, leave the list in the text.
  const stray = prose.matchAll(/^tags?:(.*)/gim).map(([, list = '']) => list);
  const listed = [...valuesOf(properties, TAG_KEYS), ...stray].flatMap(namesIn);
  const tags = [
    ...pointers.filter(({ kind }) => kind === 'tag').map(({ target }) => target),
    ...listed.flatMap((name) => [name, ...name.split(/[\s#;]+/)]),
    ...comments.flatMap((comment) => comment.match(/(?<=(?:^|\s)#)[\p{L}\p{N}\p{M}_/-]+/gu) ?? []),
  ];
  return [...new Set(tags.map(fold))];
}

/** Gives the last line on which a text occurs, searching once for each. */
function lastLines(body: string): (text: string) => number {
  const known = new Map<string, number>();
  return (text) => {
    const line = known.get(text) ?? newlinesIn(body.slice(0, body.lastIndexOf(text) + 1)) + 1;
    known.set(text, line);
    return line;
  };
}

function newlinesIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}
