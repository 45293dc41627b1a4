import { closeSync, fstatSync, openSync, readSync, writeFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { z } from 'zod';
import { moveFile, removeFile } from '../../home/files.ts';

// A cache file for an object made mostly of large typed arrays. It holds the arrays' bytes, then the object as JSON
// with a stand-in for each array, then the length of that JSON and a checksum of all before. Each array is read
// straight into its own memory, where `v8.deserialize` or SQLite would make a second copy of the whole.

const TYPES = { Uint8Array, Int16Array, Int32Array, Float32Array, Float64Array };
const TRAILER_BYTES = 8;

const standInSchema = z.object({
  arrayOf: z.enum(Object.keys(TYPES) as (keyof typeof TYPES)[]),
  length: z.int().nonnegative(),
});

/** Does nothing if the file cannot be written, since what it holds can be worked out again. */
export function saveArrays(file: string, version: string, value: object): void {
  const parts: Uint8Array[] = [];
  const json = JSON.stringify({ version, value }, (_, each: unknown) => {
    if (!ArrayBuffer.isView(each) || !('length' in each)) return each;
    parts.push(bytesOf(each));
    return { arrayOf: each.constructor.name, length: each.length };
  });
  parts.push(Buffer.from(json));
  const trailer = Uint32Array.of(Buffer.byteLength(json), parts.reduce(addToChecksum, 0));

  const draft = `${file}-draft`;
  try {
    withFile(draft, 'w', (descriptor) => {
      for (const part of [...parts, trailer]) writeFileSync(descriptor, part);
    });
    moveFile(draft, file);
  } catch (error) {
    if (!isFileError(error)) throw error;
    removeFile(draft);
  }
}

/** Undefined if the file is missing, damaged or of another version. The checksum stands in for checking its shape. */
export function loadArrays<Value>(file: string, version: string): Value | undefined {
  try {
    return withFile(file, 'r', (descriptor) => {
      const { size } = fstatSync(descriptor);
      const readInto = <View extends ArrayBufferView>(view: View, position: number): View => {
        readSync(descriptor, bytesOf(view), { position });
        return view;
      };
      const opening = JSON.stringify({ version }).slice(0, -1);
      if (size < TRAILER_BYTES) return undefined;
      const [jsonBytes = 0, expected] = readInto(new Uint32Array(2), size - TRAILER_BYTES);
      const arraysEnd = size - TRAILER_BYTES - jsonBytes;
      if (arraysEnd < 0) return undefined;
      const json = readInto(Buffer.alloc(jsonBytes), arraysEnd);
      if (!json.toString().startsWith(opening)) return undefined;

      let [position, checksum] = [0, 0];
      const { value } = JSON.parse(json.toString(), (_, each: unknown) => {
        if (typeof each !== 'object' || each === null || !('arrayOf' in each)) return each;
        const { arrayOf, length } = standInSchema.parse(each);
        const array = readInto(new TYPES[arrayOf](Math.min(length, size)), position);
        position += array.byteLength;
        checksum = addToChecksum(checksum, bytesOf(array));
        return array;
      }) as { value: Value };
      return addToChecksum(checksum, json) === expected ? value : undefined;
    });
  } catch (error) {
    if (isFileError(error) || error instanceof SyntaxError || error instanceof z.ZodError) return undefined;
    throw error;
  }
}

export function discardArrays(file: string): void {
  for (const part of [`${file}-draft`, file]) removeFile(part);
}

function withFile<Result>(file: string, flags: string, use: (descriptor: number) => Result): Result {
  const descriptor = openSync(file, flags, 0o600);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** zlib starts afresh when it is given no bytes. */
function addToChecksum(checksum: number, bytes: Uint8Array): number {
  return bytes.length === 0 ? checksum : crc32(bytes, checksum);
}

function isFileError(error: unknown): boolean {
  return error instanceof Error && 'syscall' in error;
}
