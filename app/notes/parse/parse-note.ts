import { withOwnQuotesHidden } from '../files/not-memory.ts';
import { fold } from '../files/paths.ts';
import { MASK, maskSecrets } from '../secrets/mask.ts';
import { readBody, type Body } from './body.ts';
import { splitFrontmatter } from './frontmatter.ts';
import { keyOf, type ParsedPassage, type Pointer, type Property, type Syntax } from './parsed.ts';
import { namesIn, optOutOf, passageOfProperty, TAG_KEYS, valuesOf } from './properties.ts';
import { withoutDrawingData } from './scaffolding.ts';

export interface ParsedNote extends Pick<Body, 'passages' | 'heading' | 'lastFence'> {
  /** Those of the whole note: the top level of its frontmatter, and `key:: value` lines in its first block. */
  readonly properties: readonly Property[];
  /** All that it points at, each only once. */
  readonly pointers: readonly Pointer[];
  readonly blockIds: readonly string[];
  /** The words of every heading. */
  readonly headings: readonly string[];
  /** Everything that could be meant as a tag, folded. An exclusion goes by these. */
  readonly tags: readonly string[];
  /** Tags that were masked as secrets. They still exclude, and must not be kept. */
  readonly maskedTags: readonly string[];
  /** Why the note asks not to be read. */
  readonly optOut: string | null;
  /** What would end the comment that is still open at the end of the note. */
  readonly closer: string | null;
}

/** All of a note that bears on what it is called, and on how links may name it. */
export type NoteNaming = Pick<ParsedNote, 'properties' | 'heading' | 'headings' | 'blockIds'>;

/** A note's text as it is parsed. Lines keep their numbers. */
export function normalised(typed: string): string {
  return typed
    .replace(/^\ufeff+/, '')
    .replace(/\r\n?/g, '\n')
    .normalize('NFC');
}

/** Nothing that it gives holds a secret, except `maskedTags`. */
export function parseNote(typed: string, syntax: Syntax): ParsedNote {
  const text = normalised(typed);
  const note = parseText(text, syntax);
  const masked = maskSecrets(text);
  if (masked === text) return note;

  // What excludes a note, and how it ends, go by what was typed.
  const { optOut, closer, lastFence } = note;
  const safe = withoutMaskedNames(parseText(masked, syntax));
  const kept = new Set(safe.tags);
  return { ...safe, optOut, closer, lastFence, maskedTags: note.tags.filter((tag) => !kept.has(tag)) };
}

/** Two secrets look alike once they are masked, so nothing is called or linked by a name that held one. */
function withoutMaskedNames(note: ParsedNote): ParsedNote {
  const isWhole = (name: string): boolean => !name.includes(MASK);
  const leadsOn = ({ kind, target }: Pointer): boolean =>
    isWhole(kind === 'url' ? target : target.replace(/#.*/, ''));
  const passages = note.passages
    // The note that such a link names can no longer be told, and may be an excluded one.
    .filter(({ spans }) => spans.every((span) => leadsOn(span) || span.kind === 'url' || span.kind === 'tag'))
    .map((passage) => ({ ...passage, spans: passage.spans.filter(leadsOn) }));
  return {
    ...note,
    passages,
    headings: headingsOf(passages),
    heading: note.heading?.includes(MASK) ? undefined : note.heading,
    properties: note.properties.map((each) => ({ ...each, values: each.values.filter(isWhole) })),
    pointers: note.pointers.filter(leadsOn),
    blockIds: note.blockIds.filter(isWhole),
    tags: note.tags.filter(isWhole),
  };
}

function parseText(text: string, syntax: Syntax): ParsedNote {
  const frontmatter = splitFrontmatter(text);
  const isDrawing = frontmatter.properties.some(({ key }) => key === 'excalidraw-plugin');
  const written = withOwnQuotesHidden(frontmatter.body);
  const body = readBody(isDrawing ? withoutDrawingData(written) : written, syntax);
  const { env } = body;

  const passages = [
    ...frontmatter.properties.flatMap((each) => passageOfProperty(each, env) ?? []),
    ...body.passages,
  ];
  const pointers = pointersOf(passages, body);
  const everyProperty = [...frontmatter.properties, ...body.properties];
  return {
    passages,
    heading: body.heading,
    headings: headingsOf(passages),
    lastFence: body.lastFence,
    properties: [
      ...frontmatter.properties.filter(({ parent }) => parent === undefined),
      ...body.pageProperties,
    ],
    pointers,
    blockIds: valuesOf(body.properties, ['id']),
    tags: tagsOf(pointers, everyProperty, body),
    maskedTags: [],
    optOut: optOutOf(frontmatter, everyProperty, [body.prose, ...env.comments]),
    closer: env.closer,
  };
}

function headingsOf(passages: readonly ParsedPassage[]): string[] {
  return passages.filter(({ role }) => role === 'heading').map(({ text }) => text);
}

function pointersOf(passages: readonly ParsedPassage[], { env, fieldPointers }: Body): Pointer[] {
  const pointers = new Map<string, Pointer>();
  for (const target of env.attachments) pointers.set(target, { kind: 'name', target });
  for (const pointer of fieldPointers) pointers.set(keyOf(pointer), pointer);
  for (const { spans } of passages) {
    for (const span of spans) pointers.set(keyOf(span), span);
  }
  return [...pointers.values()];
}

function tagsOf(
  pointers: readonly Pointer[],
  properties: readonly Property[],
  { prose, env }: Body,
): string[] {
  const tags = new Set<string>();
  for (const { kind, target } of pointers) if (kind === 'tag') tags.add(fold(target));
  // Exports, and frontmatter that is not at the very top, leave the list in the text.
  const stray = prose.match(/^tags?:.*/gim)?.map((line) => line.slice(line.indexOf(':') + 1)) ?? [];
  for (const name of [...valuesOf(properties, TAG_KEYS), ...stray].flatMap(namesIn)) {
    for (const tag of [name, ...name.split(/[\s#;]+/)]) tags.add(fold(tag));
  }
  for (const comment of env.comments) {
    for (const tag of comment.match(/(?<=(?:^|\s)#)[\p{L}\p{N}\p{M}_/-]+/gu) ?? []) tags.add(fold(tag));
  }
  return [...tags];
}
