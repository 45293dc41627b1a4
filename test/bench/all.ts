// `npm run bench`: speed and memory, one benchmark after another. Run it on a machine with nothing else to do.
// `npm run bench -- FOLDER` also times reading and dreaming over a copy of real notes.
import { spawnSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { obtainElectron } from '../../build/scripts/electron-runtime.ts';
import { lacks } from '../support/needs.ts';

await import('../../build/scripts/bundle.ts');
const { version } = obtainElectron();
console.log(
  `${availableParallelism()} × ${cpus()[0]?.model}, Node ${process.versions.node}, Electron ${version}`,
);

const hasDesktop = !lacks('desktop');
for (const name of ['reading', 'commands', ...(hasDesktop ? ['window', 'footprint'] : [])]) {
  console.log(`\n== ${name} (at ${Math.round(performance.now() / 1000)} s)`);
  const args = name === 'reading' ? ['--usual', ...process.argv.slice(2)] : [];
  const { status } = spawnSync(process.execPath, [join(import.meta.dirname, `${name}.ts`), ...args], {
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
if (!hasDesktop)
  console.error('\nThe window and footprint benchmarks need the X desktop of docs/development.md.');
