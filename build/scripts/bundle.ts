/** Builds out/: the command line, the app's three kinds of process, the page, the models' runtimes and the prompts. */
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import manifest from '../../package.json' with { type: 'json' };
import { BUNDLED_LLAMA, copyLlamaData, llamaBundles, useBundledLlama } from './llama.ts';
import { thirdPartyNotices } from './notices.ts';

/** Replaces stretches of Lull's own source as it is bundled. */
function replacing(replacements: Readonly<Record<string, string>>): Plugin {
  const replaced = (source: string): string =>
    Object.entries(replacements).reduce((text, [from, to]) => text.replaceAll(from, to), source);
  return {
    name: 'replace',
    setup: (bundler) =>
      bundler.onLoad({ filter: /\.tsx?$/ }, ({ path }) => ({
        contents: replaced(readFileSync(path, 'utf8')),
        loader: 'default',
      })),
  };
}

/** esbuild keeps all of zod, with every translation of its messages, unless it is imported as a namespace. */
const ZOD_AS_NAMESPACE = { "import { z } from 'zod'": "import * as z from 'zod'" };
const trimZod = replacing(ZOD_AS_NAMESPACE);

const node: BuildOptions = {
  platform: 'node',
  format: 'esm',
  target: 'node22',
  // What a process imports lazily stays out of its memory until it is needed.
  splitting: true,
  external: ['electron', 'better-sqlite3', 'desktop-idle'],
  plugins: [trimZod, useBundledLlama],
  // Bundled CommonJS libraries expect `__filename`, and call `require` for Node's own modules.
  define: { __filename: 'import.meta.filename', __dirname: 'import.meta.dirname' },
  banner: {
    js: "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);",
  },
};

/**
 * The command is one script that evaluates to a function, which app/cli/lull.ts runs from a code cache. What it
 * imports lazily is still evaluated only when it is needed.
 */
const command: BuildOptions = {
  ...node,
  entryPoints: ['app/cli/program.ts'],
  outdir: 'out/cli',
  format: 'cjs',
  splitting: false,
  supported: { 'dynamic-import': false },
  plugins: [
    replacing({ ...ZOD_AS_NAMESPACE, "import('node-llama-cpp')": `importModule('${BUNDLED_LLAMA}')` }),
  ],
  define: { 'import.meta': 'importMeta', __filename: 'importMeta.filename', __dirname: 'importMeta.dirname' },
  banner: {
    js: `(importMeta, importModule) => { 'use strict';
const module = {}, require = process.getBuiltinModule('node:module').createRequire(importMeta.url);`,
  },
  footer: { js: 'return module.exports; }' },
};

const bundles: readonly BuildOptions[] = [
  command,
  { ...node, entryPoints: ['app/cli/lull.ts'], outdir: 'out/cli', banner: {} },
  { ...node, entryPoints: ['app/runtime/child-worker.ts'], outdir: 'out/cli' },
  // Built apart, so that the resident process holds nothing that only a worker uses.
  { ...node, entryPoints: ['app/desktop/main.ts'], outdir: 'out/desktop', chunkNames: 'main-[hash]' },
  { ...node, entryPoints: ['app/desktop/worker.ts'], outdir: 'out/desktop', chunkNames: 'worker-[hash]' },
  ...llamaBundles(node),
  { ...node, entryPoints: ['app/notes/index/parse-thread.ts'], outdir: 'out/parser' },
  { ...node, entryPoints: ['app/model/sentences/thread.ts'], outdir: 'out/sentences' },
  // A sandboxed preload script cannot be an ES module.
  {
    entryPoints: ['app/desktop/preload.ts'],
    outfile: 'out/desktop/preload.cjs',
    format: 'cjs',
    external: ['electron'],
  },
  {
    entryPoints: ['renderer/main.tsx'],
    outdir: 'out/renderer',
    format: 'esm',
    // The typesetter is loaded only when a formula shows.
    splitting: true,
    target: 'chrome140',
    minify: true,
    define: { 'process.env.NODE_ENV': '"production"' },
    loader: { '.woff2': 'file' },
  },
];

rmSync('out', { recursive: true, force: true });
const results = await Promise.all(
  bundles.map((options) =>
    build({ plugins: [trimZod], ...options, bundle: true, metafile: true, logLevel: 'warning' }),
  ),
).catch(() => process.exit(1)); // esbuild has already printed what is wrong.

copyLlamaData(manifest.devDependencies['node-llama-cpp']);
cpSync('node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.wasm', 'out/sentences/onnxruntime.wasm');
cpSync('renderer/index.html', 'out/renderer/index.html');
cpSync('app/sleep/prompts', 'out/prompts', { recursive: true });
writeFileSync('out/THIRD-PARTY-NOTICES.txt', thirdPartyNotices(results.map(({ metafile }) => metafile)));
