#!/usr/bin/env node
// Nothing is imported before this check: on an older Node, SQLite ends the process without a word.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);

if (major > 22 || (major === 22 && minor >= 14)) {
  // Compiling the bundle is a quarter of a short command's time.
  process.getBuiltinModule('node:module').enableCompileCache();
  void import('./program.ts').then(({ program }) => program.parseAsync());
} else {
  console.error(`lull: Node 22.14 or newer is needed, and this is Node ${process.versions.node}.`);
  process.exitCode = 1;
}

export {};
