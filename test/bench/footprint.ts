// What the resident app costs. Usage: node test/bench/footprint.ts [rest | load | growth ...], after a build.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startDesktop } from '../desktop/support/desktop.ts';
import { measureAtRest } from './footprint/at-rest.ts';
import { measureGrowth } from './footprint/growth.ts';
import { measureUnderLoad } from './footprint/under-load.ts';

const PARTS = {
  rest: { title: 'At rest, beside a bare Electron tray app', measure: measureAtRest },
  load: { title: 'The tray, while notes are read', measure: measureUnderLoad },
  growth: { title: 'Growth', measure: measureGrowth },
};

const chosen = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'lull-footprint-'));
const desktop = await startDesktop();
try {
  for (const [name, { title, measure }] of Object.entries(PARTS)) {
    if (chosen.length > 0 && !chosen.includes(name)) continue;
    console.log(`\n${title}`);
    console.table(await measure(desktop, scratch));
  }
} finally {
  await desktop.stop();
  rmSync(scratch, { recursive: true, force: true });
}
