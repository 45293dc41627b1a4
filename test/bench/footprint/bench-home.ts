import { globSync, lstatSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '../../../app/home/paths.ts';
import { episodesIn } from '../../desktop/support/journal.ts';

/** Settings under which Lull dreams as soon as the mouse is still, and again as soon as it has finished. */
export const EAGER = { pollSeconds: 1, idleSeconds: 1, cooldownMinutes: 0 };

/** A data folder below `scratch`, over the sample notes unless the settings name others. */
export function benchHome(scratch: string, settings: object) {
  const home = mkdtempSync(join(scratch, 'home-'));

  const writeSettings = (values: object) =>
    writeFileSync(
      join(home, 'settings.json'),
      JSON.stringify({ notes: [packageFile('build/sample-notes')], ...values }),
    );
  writeSettings(settings);

  const episodes = () => episodesIn(home).length;

  const changedSince = (ms: number) =>
    globSync('**', { cwd: home }).filter((path) => lstatSync(join(home, path)).mtimeMs > ms);

  return { home, writeSettings, episodes, changedSince };
}
