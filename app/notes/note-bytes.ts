import { hash } from 'node:crypto';

type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

/** UTF-8, unless a byte-order mark says otherwise. */
export function encodingOf(bytes: Uint8Array): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : 'utf-8';
}

/** Keeps the byte-order mark, so that `encode` gives back the same bytes. Null if they are not text. */
export function decode(bytes: Uint8Array): string | null {
  try {
    const text = new TextDecoder(encodingOf(bytes), { fatal: true, ignoreBOM: true }).decode(bytes);
    return text.includes('\0') ? null : text;
  } catch {
    return null;
  }
}

export function encode(text: string, encoding: Encoding): Buffer {
  if (encoding === 'utf-8') return Buffer.from(text);
  const bytes = Buffer.from(text, 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

export function digest(data: Uint8Array | string): string {
  return hash('sha256', data, 'base64url').slice(0, 22);
}
