import { cpSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { build, type BuildOptions } from 'esbuild';
import { thirdPartyNotices } from './notices.ts';

const node: BuildOptions = {
  platform: 'node',
  format: 'esm',
  target: 'node22',
  // What a process imports lazily stays out of its memory until it is needed.
  splitting: true,
  external: ['electron', 'better-sqlite3', 'desktop-idle', 'node-llama-cpp'],
  // Bundled CommonJS libraries expect `__filename`, and call `require` for Node's own modules.
  define: { __filename: 'import.meta.filename', __dirname: 'import.meta.dirname' },
  banner: {
    js: "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);",
  },
};

const bundles: readonly (BuildOptions & { entryPoints: string[] })[] = [
  { ...node, entryPoints: ['app/cli/lull.ts'], outdir: 'out/cli' },
  { ...node, entryPoints: ['app/runtime/child-worker.ts'], outdir: 'out/cli', chunkNames: 'worker-[hash]' },
  { ...node, entryPoints: ['app/desktop/main.ts'], outdir: 'out/desktop', chunkNames: 'main-[hash]' },
  { ...node, entryPoints: ['app/desktop/worker.ts'], outdir: 'out/desktop', chunkNames: 'worker-[hash]' },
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
    format: 'iife',
    target: 'chrome140',
    minify: true,
    define: { 'process.env.NODE_ENV': '"production"' },
    loader: { '.svg': 'file', '.png': 'file', '.woff2': 'file' },
  },
];

const copies = { 'renderer/index.html': 'out/renderer/index.html', 'app/cycle/prompts': 'out/prompts' };

rmSync('out', { recursive: true, force: true });
const results = await Promise.all(
  bundles
    .filter(({ entryPoints }) => entryPoints.every(existsSync))
    .map((options) => build({ ...options, bundle: true, metafile: true, logLevel: 'warning' })),
).catch(() => process.exit(1)); // esbuild has already printed what is wrong.
for (const [from, to] of Object.entries(copies)) if (existsSync(from)) cpSync(from, to, { recursive: true });
writeFileSync('out/THIRD-PARTY-NOTICES.txt', thirdPartyNotices(results.map(({ metafile }) => metafile)));
