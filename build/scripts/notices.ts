import { globSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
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

/** For what has no licence file of its own, each named as its package is. */
const WRITTEN = 'build/packaging/notices';

const PREFACE = `Lull's own files contain the libraries, fonts and model below.
Electron and the libraries in node_modules come with their own licence files.`;

/** The licences of everything that esbuild put into the bundles, and of the sentence model. */
export function thirdPartyNotices(metafiles: readonly Metafile[]): string {
  const inputs = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(inputs.flatMap((input) => PACKAGE_FOLDER.exec(input)?.[0] ?? []));
  const written = readdirSync(WRITTEN);
  const notices = [
    ...[...folders].filter((folder) => !written.includes(`${basename(folder)}.txt`)).map(noticeOf),
    ...written.map((file) => readFileSync(join(WRITTEN, file), 'utf8').trim()),
  ];
  return `${[PREFACE, ...notices.sort()].join(RULE)}\n`;
}

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license, author } = manifestSchema.parse(JSON.parse(read('package.json')));
  const texts = globSync('{LICEN[CS]E,licen[cs]e,NOTICE,Copyright}*', { cwd: folder }).map(read);
  if (texts.length === 0)
    texts.push(`Copyright ${author || 'its authors'}. It comes with no licence file of its own.`);
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}
