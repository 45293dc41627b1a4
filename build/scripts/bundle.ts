import { cpSync, existsSync, rmSync } from 'node:fs';
import { build, type BuildOptions } from 'esbuild';

const node: BuildOptions = {
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node22',
  splitting: true,
  external: ['electron', 'better-sqlite3', 'desktop-idle', 'node-llama-cpp'],
  // Bundled CommonJS libraries call `require` for Node's own modules.
  banner: {
    js: "import { createRequire as __require } from 'node:module'; const require = __require(import.meta.url);",
  },
};

rmSync('out', { recursive: true, force: true });
await build({ ...node, entryPoints: ['app/cli/lull.ts'], outdir: 'out/cli' });
if (existsSync('app/cycle/prompts')) cpSync('app/cycle/prompts', 'out/prompts', { recursive: true });
