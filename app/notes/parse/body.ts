import { blocksOf, newlinesIn, SPEAKER, type Block } from './blocks.ts';
import { pointersOfField, withFields } from './fields.ts';
import { depthsIn } from './outline.ts';
import type { ParsedPassage, Pointer, Property, Syntax } from './parsed.ts';
import { passageOfProperty, propertyOfLine } from './properties.ts';
import { withoutScaffolding, writersOf } from './scaffolding.ts';
import { afterUnseen, type NoteEnv } from './unseen.ts';
import { visibleWords } from './words.ts';

/** A task's box, a callout's type, or a line that only Logseq reads. */
const MARKER =
  /^\s*(?:\[[ xX/>!?*-]\](?:\s+|$)|\[![^[\]]+\][+-]?|#\+(?:BEGIN|END)_(?:QUOTE|NOTE|TIP|IMPORTANT|CAUTION|PINNED|WARNING|CENTER|VERSE)\b|(?:SCHEDULED|DEADLINE): <.*)/;

export interface Body {
  readonly passages: readonly ParsedPassage[];
  /** Those that are in no passage. */
  readonly fieldPointers: readonly Pointer[];
  /** From every `key:: value` line. */
  readonly properties: readonly Property[];
  /** Those in the first block, which speak for the whole note. */
  readonly pageProperties: readonly Property[];
  /** The heading that opens the note, if it is the only one of the first level. */
  readonly heading: string | undefined;
  /** The Markdown that is outside code blocks. */
  readonly prose: string;
  /** The fence of the code that the note ends with, which may still be open. */
  readonly lastFence: string | undefined;
  readonly env: NoteEnv;
}

/** Reads what follows a note's frontmatter. */
export function readBody(typed: string, syntax: Syntax): Body {
  const writers = writersOf(typed);
  const text = withoutScaffolding(typed, writers);
  let lastLine = 0;
  const lastLineWith = lastLines(text);
  const comesLater = (closer: string): boolean => lastLineWith(closer) > lastLine;
  const env: NoteEnv = { syntax, closer: null, comments: [], attachments: [], comesLater };
  const blocks = withFields(blocksOf(text, env), syntax, writers.includes('readwise'));
  const depthOf = depthsIn(text);
  const passages: ParsedPassage[] = [];
  const fieldPointers: Pointer[] = [];
  const properties: Property[] = [];
  const pageProperties: Property[] = [];
  const titles: string[] = [];
  const prose: string[] = [];

  for (const block of blocks) {
    const isProperty = block.kind === 'property' && env.closer === null;
    const content = afterUnseen(block.content, env);
    if (block.kind === 'code' || content === '') continue;
    prose.push(content);
    lastLine = block.line + newlinesIn(block.content);
    if (block.kind === 'field') {
      for (const pointer of pointersOfField(content, env)) fieldPointers.push(pointer);
      continue;
    }
    const line = lastLine - newlinesIn(content);
    const property = isProperty ? propertyOfLine(content, line) : null;
    if (property) properties.push(property);
    if (property && block.paragraph === blocks[0]?.paragraph) pageProperties.push(property);
    const said = writers.includes('chat') ? content.replace(SPEAKER, '') : content;
    const passage = property ? passageOfProperty(property, env) : passageOf(block.kind, said, line, env);
    if (passage) passages.push(Object.assign(passage, { depth: depthOf(block) }));
    if (passage && block.kind === 'title') titles.push(passage.text);
  }

  const heading = titles.length === 1 && blocks[0]?.kind === 'title' ? titles[0] : undefined;
  return {
    passages,
    fieldPointers,
    properties,
    pageProperties,
    heading,
    prose: prose.join('\n'),
    lastFence: blocks.at(-1)?.fence,
    env,
  };
}

function passageOf(kind: Block['kind'], content: string, line: number, env: NoteEnv): ParsedPassage | null {
  const { marker } = env.syntax;
  const unmarked = content.replace(MARKER, '');
  const { text, spans } = visibleWords(marker ? unmarked.replace(marker, '') : unmarked, env, kind === 'row');
  const role = kind === 'title' || kind === 'heading' ? 'heading' : 'prose';
  return text === '' ? null : { text, spans, line, role };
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
