// Does onset make better hypotheses? Two Lulls sleep on the same notes for the same nights, with the same seeds and
// the same token budget, one with onset and one without.
// Usage: node test/bench/onset.ts [--notes DIR] [--model FILE.gguf] [--nights N] [--tokens N] [--keep DIR] [--verbose]
// With --keep, the two journals stay in that folder, and a run that was stopped goes on from there.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { packageFile } from '../../app/home/paths.ts';
import { openBuiltIn } from '../../app/model/built-in.ts';
import { modelFile } from '../model/support/real-models.ts';
import { difference, meanOf } from './onset/interval.ts';
import { createMeasurer, MEASURES } from './onset/measures.ts';
import { openArm } from './onset/nights.ts';

const { values } = parseArgs({
  options: {
    notes: { type: 'string', default: packageFile('build/sample-notes') },
    model: { type: 'string', default: modelFile('smollm2-360m') },
    embeddings: { type: 'string', default: modelFile('minilm') },
    nights: { type: 'string', default: '7' },
    tokens: { type: 'string', default: '100000' },
    keep: { type: 'string' },
    verbose: { type: 'boolean' },
  },
});
const nights = Number(values.nights);
if (!Number.isInteger(nights) || nights < 1) throw new Error('--nights takes a whole number from 1.');

const folder = values.keep ?? mkdtempSync(join(tmpdir(), 'lull-onset-'));
const model = { file: resolve(values.model), embeddingFile: resolve(values.embeddings) };
const settings = { notes: [resolve(values.notes)], model, dailyTokens: Number(values.tokens) };
const arms = [openArm(join(folder, 'on'), settings, true), openArm(join(folder, 'off'), settings, false)];
const backend = openBuiltIn(model);

try {
  for (let night = 0; night < nights; night++) {
    console.error(`Night ${night + 1} of ${nights}`);
    for (const arm of arms) if (arm.nights().length === night) await arm.sleep(night);
  }
  console.error('Measuring');
  const measurer = await createMeasurer(backend, settings.notes[0]);
  const [on, off] = [[], []];
  for (let night = 0; night < nights; night++) {
    on.push(await measurer.night(arms[0], night));
    off.push(await measurer.night(arms[1], night));
  }
  if (values.verbose) console.dir({ on, off }, { depth: null });
  report(on, off);
  const { distance, coherent } = await measurer.scrambled(on.flatMap(({ drafts }) => drafts));
  console.log(
    `\nDrafts with their words scrambled: distance ${distance.toFixed(2)}, coherent ${coherent.toFixed(2)}.`,
  );
} finally {
  await backend.close();
  for (const arm of arms) arm.close();
  if (!values.keep) rmSync(folder, { recursive: true });
}

function report(on, off) {
  const intervalsOf = (name: string) => {
    const [a, b] = [on, off].map((side) => MEASURES[name].interval(side.flatMap((night) => night[name])));
    return [a, b, difference(a, b)];
  };
  const row = (...cells: unknown[]) => console.log(`| ${cells.join(' | ')} |`);
  const count = (label: string, amount) =>
    row(
      label,
      ...[on, off].map((side) => meanOf(side.map(amount)).toLocaleString('en', { maximumFractionDigits: 1 })),
      '',
    );
  console.log(
    `${backend.name}, ${nights} nights, ${values.tokens} tokens a day. Means with 95% intervals.\n`,
  );
  row('Measure', 'Onset on', 'Onset off', 'Difference');
  row('---', '---', '---', '---');
  for (const [name, { label }] of Object.entries(MEASURES)) {
    const shown = ({ mean, low, high }) => `${mean.toFixed(2)} (${low.toFixed(2)} to ${high.toFixed(2)})`;
    row(label, ...intervalsOf(name).map(shown));
  }
  count('Drafts a night', (night) => night.drafts.length);
  count('Hypotheses a night', (night) => night.distance.length);
  count('Tokens a night', (night) => night.tokens);
  // Nonsense is distant and diverse too, so a gain counts only if sense and grounding have not paid for it.
  const helps =
    ['distance', 'diversity'].some((name) => intervalsOf(name)[2].low > 0) &&
    !['coherent', 'grounded'].some((name) => intervalsOf(name)[2].high < 0);
  console.log(helps ? '\nOnset helps.' : '\nOnset is not shown to help.');
}
