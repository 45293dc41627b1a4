import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, mkdirSync, statfsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { causeOf, codeOf, LullError } from '../contract/errors.ts';
import { formatBytes } from '../contract/sizes.ts';
import type { Work } from '../contract/work.ts';
import { moveFile, removeFile } from '../home/files.ts';
import type { RequestInit, Response } from './download-fetch.ts';
import type { HubFile } from './names.ts';

const factsSchema = z.object({ bytes: z.coerce.number().int().positive(), sha256: z.hash('sha256') });

interface Download extends z.infer<typeof factsSchema> {
  readonly url: URL;
  readonly file: string;
  readonly target: string;
}

const partOf = (target: string): string => `${target}.part`;
const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;
const targetOf = (folder: string, { file }: HubFile): string => join(folder, basename(file));

/** The hub's own clients take a mirror from this variable. */
export function hubAddress(): string {
  return process.env.HF_ENDPOINT || 'https://huggingface.co';
}

/** How much of a file is in the folder, whole or in part. */
export function bytesHere(folder: string, file: HubFile): number {
  return sizeOf(targetOf(folder, file)) || sizeOf(partOf(targetOf(folder, file)));
}

/** Fetches what is missing, going on from where an earlier try stopped. A file gets its name once its checksum holds. */
export async function downloadFiles(
  hub: string,
  files: readonly HubFile[],
  folder: string,
  work: Work,
): Promise<void> {
  mkdirSync(folder, { recursive: true });
  const missing = files.filter((file) => sizeOf(targetOf(folder, file)) === 0);
  const downloads = await Promise.all(missing.map((file) => describe(hub, file, folder, work.signal)));
  const total = downloads.reduce((sum, { bytes }) => sum + bytes, 0);
  assertRoom(folder, total - missing.reduce((sum, file) => sum + bytesHere(folder, file), 0));
  let finished = 0;
  for (const download of downloads) {
    await fetchRest(download, work.signal, (bytes) =>
      work.report({ label: `Downloading ${formatBytes(total)}`, done: finished + bytes, total }),
    );
    await verify(download, work);
    moveFile(partOf(download.target), download.target);
    finished += download.bytes;
  }
}

async function request(url: URL, init: RequestInit & { signal: AbortSignal }): Promise<Response> {
  // Its library is large, and few processes download.
  const { fetchDownload } = await import('./download-fetch.ts');
  const reply = await fetchDownload(url, init);
  if (reply.status < 400) return reply;
  await reply.body?.cancel();
  throw new LullError(`${url.host} answered ${reply.status} for ${url.pathname}.`);
}

/** The hub states a large file's size and SHA-256 in the reply that redirects to its storage. */
async function describe(
  hub: string,
  hubFile: HubFile,
  folder: string,
  signal: AbortSignal,
): Promise<Download> {
  const { repository, revision = 'main', file, pinned } = hubFile;
  const url = new URL(`${hub.replace(/\/+$/, '')}/${repository}/resolve/${revision}/${file}`);
  const place = { url, file, target: targetOf(folder, hubFile) };
  if (pinned) return { ...place, ...pinned };
  const { headers } = await request(url, {
    method: 'HEAD',
    redirect: 'manual',
    headers: { 'accept-encoding': 'identity' },
    signal,
  });
  const facts = factsSchema.safeParse({
    bytes: headers.get('x-linked-size') ?? headers.get('content-length'),
    sha256: (headers.get('x-linked-etag') ?? headers.get('etag'))?.replace(/^W\/|"/g, ''),
  });
  if (!facts.success)
    throw new LullError(`${url.host} gave no checksum for ${file}, so it was not downloaded.`);
  return { ...place, ...facts.data };
}

function assertRoom(folder: string, bytes: number): void {
  const { bavail, bsize } = statfsSync(folder);
  if (bytes > bavail * bsize) {
    throw new LullError(
      `The download needs ${formatBytes(bytes)}, and only ${formatBytes(bavail * bsize)} is free in ${folder}.`,
    );
  }
}

async function fetchRest(
  download: Download,
  signal: AbortSignal,
  onBytes: (bytes: number) => void,
): Promise<void> {
  const { url, file, target, bytes } = download;
  const part = partOf(target);
  if (sizeOf(part) >= bytes) return;
  const { status, body } = await request(url, { headers: { range: `bytes=${sizeOf(part)}-` }, signal });
  // A server that ignores the range starts from the beginning.
  const resumes = status === 206;
  let done = resumes ? sizeOf(part) : 0;
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
      onBytes((done += chunk.length));
      yield chunk;
      if (done > bytes) return;
    }
  }
  let cause = 'it ended early';
  await pipeline(counted, createWriteStream(part, { flags: resumes ? 'a' : 'w' })).catch((error: unknown) => {
    signal.throwIfAborted();
    // The disk's errors have a code. The network's have none, and leave the file short.
    if (codeOf(error) !== undefined) throw error;
    cause = causeOf(error);
  });
  if (sizeOf(part) < bytes) {
    throw new LullError(
      `The download of ${file} broke off (${cause}). Start it again, and it goes on from there.`,
    );
  }
}

async function verify({ file, target, bytes, sha256 }: Download, { signal, report }: Work): Promise<void> {
  const hash = createHash('sha256');
  const stream = createReadStream(partOf(target), { signal, highWaterMark: 1 << 22 });
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    hash.update(chunk);
    report({ label: `Checking ${file}`, done: stream.bytesRead, total: bytes });
  }
  if (hash.digest('hex') === sha256) return;
  removeFile(partOf(target));
  throw new LullError(`${file} did not match its checksum and was deleted. Download it again.`);
}
