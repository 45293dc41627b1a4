import {
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from 'd3-force';
import { joinedNotes, type Fragment } from '../../app/contract/fragment.ts';
import type { Output } from '../../app/contract/ipc.ts';
import { viewOf, type View } from '../card/kinds/view.ts';

export interface MapNote {
  readonly folder: string;
  readonly path: string;
  readonly title: string;
}

export function placeOf({ folder, path }: MapNote): string {
  return `${folder}/${path}`;
}

export interface MapStar {
  readonly note: MapNote;
  readonly x: number;
  readonly y: number;
  /** How many promotions meet here. None for a note that is only linked with promoted ones. */
  readonly degree: number;
  /** How far its bridges lead down the map, all together. Its name goes on the other side. */
  readonly droop: number;
}

export interface MapBridge {
  readonly source: MapStar;
  readonly target: MapStar;
  /** A `link` is one of the user's own. */
  readonly kind: View['stroke'] | 'link';
}

export interface StarMap {
  /** Most bridges first. */
  readonly stars: readonly MapStar[];
  readonly bridges: readonly MapBridge[];
}

/** A star while it is being placed. */
type Body = Omit<MapStar, 'x'> & SimulationNodeDatum & { x: number; degree: number; droop: number };

type Tie = MapBridge & { source: Body; target: Body };

/** A step of the layout costs by the star. Thousands of them make a crowd, which more steps do not untangle. */
const TICKS = { most: 120, fewest: 30, overAllStars: 50_000 };
/** About how much wider than high the room for the map is. */
const WINDOW_SHAPE = 2;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** The layout gives the page back this often, so that keys and clicks are answered meanwhile. */
const SLICE_MS = 20;

/** Places the fragments' notes among the links round them. The same ones always give the same map. Null if stopped. */
export async function layOutMap(
  fragments: readonly Fragment[],
  surroundings: Output<'surroundings'>,
  signal: AbortSignal,
): Promise<StarMap | null> {
  const byPlace = new Map<string, Body>();
  /** A note starts beside one that it is joined to, so that the forces have few crossings to undo. */
  function bodiesOf(notes: readonly MapNote[]): Body[] {
    const home =
      notes.map((note) => byPlace.get(placeOf(note))).find(Boolean) ??
      onSpiral(byPlace.size, 40 * Math.sqrt(byPlace.size));
    return notes.map((note) => {
      const offset = onSpiral(byPlace.size, 25);
      const star = byPlace.get(placeOf(note)) ?? {
        note,
        x: home.x + offset.x,
        y: home.y + offset.y,
        degree: 0,
        droop: 0,
      };
      byPlace.set(placeOf(note), star);
      return star;
    });
  }
  const joined = ([source, ...targets]: readonly Body[], kind: MapBridge['kind']): Tie[] =>
    source ? targets.map((target) => ({ source, target, kind })) : [];

  const promoted = fragments.toReversed().flatMap((fragment) => {
    const bodies = bodiesOf(joinedNotes(fragment));
    for (const body of bodies) body.degree++;
    return joined(bodies, viewOf(fragment).stroke);
  });
  const pairOf = ({ source, target }: Tie): string =>
    [source, target]
      .map(({ note }) => placeOf(note))
      .sort()
      .join();
  const promotedPairs = new Set(promoted.map(pairOf));
  const linked = surroundings.flatMap(({ folder, notes, links }) => {
    const titles = new Map(notes.map(({ path, title }) => [path, title]));
    return links.flatMap((ends) =>
      joined(bodiesOf(ends.map((path) => ({ folder, path, title: titles.get(path) ?? '' }))), 'link'),
    );
  });
  // A promotion that has been written is a link too, and is drawn once.
  const bridges = [...linked.filter((tie) => !promotedPairs.has(pairOf(tie))), ...promoted];
  const stars = [...byPlace.values()].sort((one, other) => other.degree - one.degree);

  const ticks = Math.min(Math.max(TICKS.overAllStars / stars.length, TICKS.fewest), TICKS.most);
  const simulation = forceSimulation(stars)
    .stop()
    .alphaDecay(1 - 0.001 ** (1 / ticks))
    .force(
      'bridges',
      forceLink(bridges)
        .distance(70)
        .strength(({ kind }) => (kind === 'link' ? 0.4 : 0.6)),
    )
    .force('apart', forceManyBody().strength(-220).theta(1.2))
    .force('room', forceCollide(26))
    // A weaker pull across than down makes the map as wide as the window is.
    .force('across', forceX().strength(0.05))
    .force('down', forceY().strength(0.13));

  let sliceEndMs = performance.now() + SLICE_MS;
  for (let tick = 0; tick < ticks; tick++) {
    simulation.tick();
    if (performance.now() < sliceEndMs) continue;
    await new Promise((resolve) => setTimeout(resolve));
    if (signal.aborted) return null;
    sliceEndMs = performance.now() + SLICE_MS;
  }
  // Many links pull the map into a ball, whatever the forces across and down.
  const reach = (axis: 'x' | 'y'): number => Math.max(1, ...stars.map((star) => Math.abs(star[axis])));
  const stretch = Math.min(Math.max((WINDOW_SHAPE * reach('y')) / reach('x'), 1), WINDOW_SHAPE);
  for (const star of stars) star.x *= stretch;
  for (const { source, target } of bridges) {
    source.droop += target.y - source.y;
    target.droop += source.y - target.y;
  }
  return { stars, bridges };
}

function onSpiral(turn: number, radius: number): { readonly x: number; readonly y: number } {
  return { x: radius * Math.cos(turn * GOLDEN_ANGLE), y: radius * Math.sin(turn * GOLDEN_ANGLE) };
}
