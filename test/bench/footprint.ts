// What the resident app costs. Usage: node test/bench/footprint.ts [rest | load | growth ...], after a build.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startDesktop, type Desktop } from '../desktop/support/desktop.ts';
import { measureAtRest } from './footprint/at-rest.ts';
import { measureGrowth } from './footprint/growth.ts';
import { measureUnderLoad } from './footprint/under-load.ts';

const chosen = process.argv.length > 2 ? process.argv.slice(2) : ['rest', 'load', 'growth'];
const scratch = mkdtempSync(join(tmpdir(), 'lull-footprint-'));

/** On a desktop of its own. */
async function report(title: string, measure: (desktop: Desktop, scratch: string) => Promise<object>) {
  const desktop = await startDesktop();
  const table = await measure(desktop, scratch).finally(desktop.stop);
  console.log(`\n${title}`);
  console.table(table);
}

async function reportGrowth() {
  if (chosen.includes('growth')) await report('Growth', measureGrowth);
}

try {
  if (chosen.includes('rest'))
    await report('At rest, beside a bare Electron tray app', (...place) =>
      measureAtRest(...place, reportGrowth),
    );
  else await reportGrowth();
  if (chosen.includes('load')) await report('The tray, while notes are read', measureUnderLoad);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
