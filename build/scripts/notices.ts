import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';
import { z } from 'zod';

const manifestSchema = z.object({
  name: z.string(),
  version: z.string(),
  license: z.string(),
  author: z.string().catch(''),
});
const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const RULE = `\n\n${'-'.repeat(80)}\n\n`;

const PREFACE = `Lull's own files contain the libraries and fonts below.
Electron and the libraries in node_modules come with their own licence files.`;

/** The licences of everything that esbuild put into the bundles. */
export function thirdPartyNotices(metafiles: readonly Metafile[]): string {
  const inputs = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(inputs.flatMap((input) => PACKAGE_FOLDER.exec(input)?.[0] ?? []));
  return `${[PREFACE, ...[...folders].map(noticeOf).sort()].join(RULE)}\n`;
}

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license, author } = manifestSchema.parse(JSON.parse(read('package.json')));
  const texts = globSync('{LICEN[CS]E,licen[cs]e,NOTICE,Copyright}*', { cwd: folder }).map(read);
  if (texts.length === 0)
    texts.push(`Copyright ${author || 'its authors'}. It comes with no licence file of its own.`);
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}
