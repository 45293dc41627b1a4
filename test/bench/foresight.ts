// Rehearses mornings on an earlier checkout of a vault, and counts the pairs that a later one links.
// Usage: npm run bench:foresight -- EARLIER LATER
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { rehearse, type Rehearsal } from '../../app/actions/dream/rehearse.ts';
import { messageOf } from '../../app/contract/errors.ts';
import { toJson } from '../../app/contract/fragment-json.ts';
import { endsOf, type Dismissal } from '../../app/contract/fragment.ts';
import type { Graph } from '../../app/contract/graph.ts';
import { seededRandom } from '../../app/contract/random.ts';
import { settingsSchema } from '../../app/contract/settings.ts';
import { unwatched } from '../../app/contract/work.ts';
import { homeAt } from '../../app/home/data-folder.ts';
import { readFolder } from '../../app/notes/read-folder.ts';
import { keyOf, plainWalk, sharedNeighbours } from './foresight-peers.ts';

const NIGHTS = 30;
const SEEDS = [1, 2, 3];
const settings = settingsSchema.parse({});

async function readGraph(root: string) {
  const reading = await readFolder(
    { root, indexFolder: null, exclude: { globs: [], tags: [], never: [] } },
    unwatched,
  );
  const { graph } = reading.corpus;
  reading.close();
  return graph;
}

/** The pairs of earlier notes that only the later graph links. A moved note is known by its file's name. */
function linksDrawnLater(earlier: Graph, later: Graph) {
  const paths = new Set(earlier.notes.map(({ path }) => path));
  const namesakes = Map.groupBy(paths, (path) => posix.basename(path));
  const earlierPath = (path: string) => {
    const named = namesakes.get(posix.basename(path));
    return paths.has(path) ? path : named?.length === 1 && named[0];
  };
  const pairsOf = ({ notes, links }: Graph) =>
    new Set(
      links
        .map(({ from, to }) => [earlierPath(notes[from].path), earlierPath(notes[to].path)])
        .flatMap(([a, b]) => (a && b && a !== b ? [keyOf(a, b)] : [])),
    );
  return pairsOf(later).difference(pairsOf(earlier));
}

/** The pairs that Lull shows, for each seed. */
async function shownByLull(root: string, judge?: Rehearsal['judge']) {
  const scratch = mkdtempSync(join(tmpdir(), 'lull-foresight-'));
  try {
    const context = { home: homeAt(scratch), settings, folders: [realpathSync.native(root)], now: Date.now };
    const runs = [];
    for (const seed of SEEDS) {
      const { mornings } = await rehearse(context, { nights: NIGHTS, seed, judge }, unwatched);
      runs.push(mornings.flatMap(({ resonances }) => resonances.map(toJson)));
    }
    return runs;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function measure(earlierRoot: string, laterRoot: string) {
  const earlier = await readGraph(earlierRoot);
  const drawn = linksDrawnLater(earlier, await readGraph(laterRoot));
  console.log(`${earlier.notes.length} notes; ${drawn.size} links between them were drawn later.`);

  const row = (runs: string[][]) => {
    const mean = (keys: string[]) => Number((keys.length / runs.length).toFixed(1));
    return { shown: mean(runs.flat()), 'linked later': mean(runs.flat().filter((key) => drawn.has(key))) };
  };
  const lullRow = (runs: Awaited<ReturnType<typeof shownByLull>>, lanes = ['near', 'far']) =>
    row(
      runs.map((run) =>
        run.filter(({ lane }) => lanes.includes(lane)).map(({ from, to }) => keyOf(from, to)),
      ),
    );
  const taught = (dismissedAs: Dismissal | null) =>
    shownByLull(earlierRoot, (pair) =>
      drawn.has(keyOf(...endsOf(pair).map(({ path }) => path)))
        ? { verdict: 'promoted', dismissedAs: null }
        : { verdict: 'dismissed', dismissedAs },
    );

  const untaught = await shownByLull(earlierRoot);
  console.table({
    'plain walk': row(
      SEEDS.map((seed) => plainWalk(earlier, NIGHTS, settings.morningSize, seededRandom(seed))),
    ),
    'shared neighbours': row([sharedNeighbours(earlier, NIGHTS * settings.morningSize)]),
    Lull: lullRow(untaught),
    '  near lane': lullRow(untaught, ['near']),
    '  far lane': lullRow(untaught, ['far']),
    'with taste': lullRow(await taught(null)),
    'with taste, misses unrelated': lullRow(await taught('unrelated')),
  });
  console.log(
    `Means of ${SEEDS.length} runs of ${NIGHTS} mornings. With taste, each pair that was linked later is promoted, and the rest dismissed.`,
  );
}

try {
  const [earlier, later] = process.argv.slice(2);
  if (!later) throw new Error('Name two checkouts of one vault: npm run bench:foresight -- EARLIER LATER');
  await measure(earlier, later);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
