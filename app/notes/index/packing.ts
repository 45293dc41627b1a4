import type { ParsedPassage, Pointer, PointerSpan } from '../parse/parsed.ts';
import type { Age } from './entry.ts';

// The index's compact forms. Only this module writes them, so they are not validated again: what does not
// parse is damage.

/** A note's pointers in one string, which loads many times faster than as many objects. */
export type PackedPointers = string;

export function packPointers(pointers: readonly Pointer[]): PackedPointers {
  return pointers.map(({ kind, target }) => `${kind}:${target}`).join('\0');
}

export function unpackPointers(packed: PackedPointers): Pointer[] {
  if (packed === '') return [];
  return packed.split('\0').map((each) => {
    const colon = each.indexOf(':');
    return { kind: each.slice(0, colon) as Pointer['kind'], target: each.slice(colon + 1) };
  });
}

/** Most targets are just the words that they are shown as, and are left out. */
type PackedSpan = [start: number, end: number, kind: PointerSpan['kind'], target?: string];
type PackedPassage = [
  text: string,
  line: number,
  role: ParsedPassage['role'],
  spans: PackedSpan[],
  depth: number,
];

export type PackedPassages = string;
export const NO_PASSAGES: PackedPassages = '[]';

export function packPassages(passages: readonly ParsedPassage[]): PackedPassages {
  const packed = passages.map(({ text, line, role, spans, depth = 0 }): PackedPassage => {
    const pack = ({ start, end, kind, target }: PointerSpan): PackedSpan =>
      target === text.slice(start, end) ? [start, end, kind] : [start, end, kind, target];
    return [text, line, role, spans.map(pack), depth];
  });
  return JSON.stringify(packed);
}

export function unpackPassages(json: PackedPassages): ParsedPassage[] {
  return (JSON.parse(json) as PackedPassage[]).map(([text, line, role, spans, depth]) => ({
    text,
    line,
    role,
    depth,
    spans: spans.map(([start, end, kind, target = text.slice(start, end)]) => ({ start, end, kind, target })),
  }));
}

const AGE_BYTES = 4 + 8 + 1;

export function packAges(ages: readonly Age[]): Buffer {
  const bytes = Buffer.allocUnsafe(ages.length * AGE_BYTES);
  ages.forEach(([hash, writtenMs, wasThereAtFirst], at) => {
    bytes.writeUInt32LE(hash, at * AGE_BYTES);
    bytes.writeDoubleLE(writtenMs, at * AGE_BYTES + 4);
    bytes[at * AGE_BYTES + 12] = Number(wasThereAtFirst);
  });
  return bytes;
}

export function unpackAges(bytes: Buffer): Age[] {
  const ages: Age[] = [];
  for (let at = 0; at + AGE_BYTES <= bytes.length; at += AGE_BYTES) {
    ages.push([bytes.readUInt32LE(at), bytes.readDoubleLE(at + 4), bytes[at + 12] === 1]);
  }
  return ages;
}
