// Does a model's culling make better mornings? Lull rehearses 30 mornings on a vault's earlier state, and the model
// judges their pairs. A hit is a pair that the author had linked by the later state; a useful judge keeps more of those.
// Usage: node test/bench/opinion.ts VAULT... [--model FILE.gguf] [--pairs N] [--verbose]
// A VAULT is a folder with then/ and now/. N hits and N other pairs are drawn from each.
import { realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { rehearse } from '../../app/actions/dream/rehearse.ts';
import { toJson } from '../../app/contract/fragment-json.ts';
import { endsOf } from '../../app/contract/fragment.ts';
import { seededRandom } from '../../app/contract/random.ts';
import { settingsSchema } from '../../app/contract/settings.ts';
import { unwatched } from '../../app/contract/work.ts';
import { homeAt } from '../../app/home/data-folder.ts';
import { openBuiltIn } from '../../app/model/built-in.ts';
import { readFolder } from '../../app/notes/read-folder.ts';
import { sidesOf } from '../../app/sleep/night/opinions.ts';
import { loadPrompts } from '../../app/sleep/night/prompt-files.ts';
import { secondOpinion } from '../../app/sleep/second-opinion.ts';
import { modelFile } from '../model/support/real-models.ts';

const { values, positionals: vaults } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: 'string', default: modelFile('smollm2-360m') },
    pairs: { type: 'string', default: '150' },
    verbose: { type: 'boolean' },
  },
});

const keyOf = (from: string, to: string) => [from, to].sort().join('\n');

async function corpusOf(root: string) {
  return (
    await readFolder({ root, indexFolder: null, exclude: { globs: [], tags: [], never: [] } }, unwatched)
  ).corpus;
}

async function pairsOf(vault: string) {
  const then = realpathSync(join(vault, 'then'));
  const { notes, links } = (await corpusOf(realpathSync(join(vault, 'now')))).graph;
  const linked = new Set(links.map(({ from, to }) => keyOf(notes[from].path, notes[to].path)));
  // A rehearsal writes nothing to its data folder.
  const given = {
    home: homeAt(tmpdir()),
    settings: settingsSchema.parse({}),
    folders: [then],
    now: Date.now,
  };
  const { mornings } = await rehearse(given, { nights: 30, seed: 1 }, unwatched);
  const random = seededRandom(1);
  const shuffled = mornings
    .flatMap(({ resonances }) =>
      resonances.map((pair) => ({ pair: { ...toJson(pair), ends: endsOf(pair) }, lot: random() })),
    )
    .sort((a, b) => a.lot - b.lot)
    .map(({ pair }) => pair);
  const groups = Object.groupBy(shuffled, ({ from, to }) =>
    linked.has(keyOf(from, to)) ? 'hits' : 'others',
  );
  return { corpus: await corpusOf(then), groups };
}

const model = openBuiltIn({ file: values.model });
const asker = { model, prompts: loadPrompts(null), signal: unwatched.signal };
const rows = [];
for (const vault of vaults) {
  const { corpus, groups } = await pairsOf(vault);
  for (const group of ['hits', 'others']) {
    const shown = groups[group] ?? [];
    const row = {
      vault: basename(vault),
      pairs: group,
      shown: shown.length,
      kept: 0,
      culled: 0,
      unusable: 0,
      tokens: 0,
    };
    for (const pair of shown.slice(0, Number(values.pairs))) {
      const answer = await secondOpinion(asker, ...sidesOf(corpus, pair.ends, () => true));
      const outcome = answer.ok ? (answer.value.keep ? 'kept' : 'culled') : 'unusable';
      row[outcome]++;
      row.tokens += answer.tokens;
      if (values.verbose)
        console.log(group, outcome, `${pair.from} + ${pair.to}:`, answer.value?.sentence ?? answer.problem);
    }
    rows.push(row);
  }
}
await model.close();
console.log(model.name);
console.table(rows);
