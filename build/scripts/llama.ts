/**
 * Bundles node-llama-cpp into out/llama. Installed as a dependency, it would bring half a gigabyte of CUDA builds
 * that Lull never loads. Its native builds are separate packages, and package.json lists those that Lull does load.
 */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, relative, resolve } from 'node:path';
import type { BuildOptions, Plugin } from 'esbuild';

const LIBRARY = 'node_modules/node-llama-cpp';
const OUT = 'out/llama';
/** The library runs this file as a process of its own, and electron-builder.yml replaces it. */
const TRIAL = 'bindings/utils/testBindingBinary.js';

/** As it is imported from out/cli and out/desktop. */
export const BUNDLED_LLAMA = '../llama/dist/index.js';

/** Points Lull's imports of the library at the bundle. */
export const useBundledLlama: Plugin = {
  name: 'use-bundled-llama',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^node-llama-cpp$/ }, () => ({
      path: BUNDLED_LLAMA,
      external: true,
    })),
};

/** The library finds its data by the place of each source file, so each is told the place that it would have had. */
function keepPlaces(entry: string): Plugin {
  return {
    name: 'keep-places',
    setup(bundler) {
      if (basename(entry) === 'index.js')
        bundler.onResolve({ filter: /\/testBindingBinary\.js$/ }, () => ({
          path: `./${TRIAL}`,
          external: true,
        }));
      bundler.onLoad({ filter: /node-llama-cpp[\\/]dist[\\/].*\.js$/ }, ({ path }) => {
        const place = JSON.stringify(relative(dirname(entry), path).replaceAll('\\', '/'));
        const source = readFileSync(path, 'utf8');
        return { contents: source.replaceAll('import.meta.url', `new URL(${place}, import.meta.url).href`) };
      });
    },
  };
}

export function llamaBundles(node: BuildOptions): BuildOptions[] {
  return ['index.js', TRIAL].map((file) => {
    const entry = resolve(LIBRARY, 'dist', file);
    return {
      ...node,
      splitting: false,
      entryPoints: [entry],
      outfile: `${OUT}/dist/${file}`,
      // The last is an optional native helper of its downloader, which Lull does not use.
      external: ['electron', '@node-llama-cpp/*', '@reflink/reflink'],
      plugins: [keepPlaces(entry)],
    };
  });
}

/** The files that the library reads to learn which build of llama.cpp it needs. */
export function copyLlamaData(version: string): void {
  for (const file of ['llama/binariesGithubRelease.json', 'llama/llama.cpp.info.json'])
    cpSync(`${LIBRARY}/${file}`, `${OUT}/${file}`);
  writeFileSync(`${OUT}/package.json`, JSON.stringify({ type: 'module', version }));
}
