// What deep sleep finds in agents' memories, and how many planted conflicts, lessons and twins it finds again.
// Usage: node test/bench/truth.ts [--plants tuning|held-out] [--models DIR] [--keep DIR] MEMORY_FOLDER...
// The folders are taken as one user's projects, and are copied first. Without --plants it prints every item, to be
// read. --models is a data folder's `models`, for the sentence model, and --keep saves its vectors for the next run.
import { cpSync, globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { embeddingsOf, embedFolder } from '../../app/actions/model/embeddings.ts';
import { sentenceModelFor } from '../../app/actions/model/sentence-model.ts';
import { unwatched } from '../../app/contract/work.ts';
import { findConflicts } from '../../app/floor/truth/conflicts.ts';
import { findRepeated } from '../../app/floor/truth/repeated.ts';
import { statementsOf } from '../../app/floor/truth/statements.ts';
import { findTwinMemories } from '../../app/floor/truth/twins.ts';
import { digest } from '../../app/notes/files/note-file.ts';
import { readFolder } from '../../app/notes/read-folder.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { plants: { type: 'string' }, models: { type: 'string' }, keep: { type: 'string' } },
});
if (positionals.length < 3) throw new Error('Name three memory folders or more.');

const FINDERS = {
  conflict: (projects) => projects.flatMap((statements) => findConflicts(statements)),
  repeated: (projects) => findRepeated(projects).map(({ copies, score }) => ({ sides: copies, score })),
  twin: (projects) => projects.flatMap(findTwinMemories),
};

const scratch = values.keep ?? mkdtempSync(join(tmpdir(), 'lull-truth-'));
const roots = positionals.map((folder) => join(scratch, digest(resolve(folder)), 'memory'));
positionals.forEach((folder, at) => cpSync(folder, roots[at], { recursive: true, preserveTimestamps: true }));
try {
  for (const [type, find] of Object.entries(FINDERS)) {
    const plants = values.plants ? plantsOf(values.plants)[type] : [];
    plant(type, plants);
    const items = find(await readAll()).sort((a, b) => b.score - a.score);
    if (values.plants) count(type, plants, items);
    else for (const item of items) print(type, item);
  }
} finally {
  if (!values.keep) rmSync(scratch, { recursive: true });
}

function plantsOf(name) {
  return JSON.parse(readFileSync(join(import.meta.dirname, 'truth', `${name}.json`), 'utf8'));
}

/** Each wording is a memory with no title or description to help. A lesson's wordings go to different projects. */
function plant(type, plants) {
  for (const root of roots)
    for (const file of globSync('*_planted_*', { cwd: root })) rmSync(join(root, file));
  for (const [number, wordings] of plants.entries()) {
    for (const [at, text] of wordings.entries()) {
      const root = roots[(number + (type === 'repeated' ? at : 0)) % roots.length];
      const kind = type === 'repeated' ? 'feedback' : 'project';
      writeFileSync(join(root, `${kind}_planted_${number}_${at}.md`), `---\ntype: ${kind}\n---\n${text}\n`);
    }
  }
}

async function readAll() {
  const context = { home: { modelsFolder: values.models } };
  const exclude = { globs: [], tags: [], never: [] };
  const projects = [];
  for (const root of roots) {
    const reading = await readFolder({ root, indexFolder: scratch, exclude }, unwatched);
    const model = values.models && sentenceModelFor(context, reading.corpus);
    if (model) await embedFolder(model, reading, unwatched).finally(model.close);
    projects.push(statementsOf(reading.corpus, model ? embeddingsOf(context, reading) : null));
    reading.close();
  }
  return projects;
}

/** A plant is found if one item has two of its wordings. */
function count(type, plants, items) {
  const isFound = (number) =>
    items.some(
      ({ sides }) => sides.filter(({ note }) => note.path.includes(`_planted_${number}_`)).length > 1,
    );
  const missed = plants.filter((_, number) => !isFound(number));
  console.log(`${type}: ${plants.length - missed.length} of ${plants.length} found`);
  for (const wordings of missed) console.log(`  missed: ${wordings.join(' | ')}`);
}

function print(type, { sides, kind = '', score }) {
  console.log(`${type} ${kind} ${score.toFixed(2)}`);
  for (const { note, text } of sides) console.log(`  ${note.path}: ${text}`);
}
