import {
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from 'd3-force';
import { joinedNotes, type Fragment, type NoteRef } from '../../app/contract/fragment.ts';
import { viewOf, type View } from '../card/kinds/view.ts';

export interface MapStar {
  readonly note: NoteRef;
  readonly x: number;
  readonly y: number;
  /** How many bridges meet here. */
  readonly degree: number;
  /** How far its bridges lead down the map, all together. Its name goes on the other side. */
  readonly droop: number;
}

export interface MapBridge {
  readonly source: MapStar;
  readonly target: MapStar;
  readonly kind: View['stroke'];
}

export interface StarMap {
  /** Most bridges first. */
  readonly stars: readonly MapStar[];
  readonly bridges: readonly MapBridge[];
}

/** A star while it is being placed. */
type Body = MapStar & SimulationNodeDatum & { degree: number; droop: number };

const TICKS = 120;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** The layout gives the page back this often, so that keys and clicks are answered meanwhile. */
const SLICE_MS = 20;

/** Places the notes of the fragments. The same fragments always give the same map. Null if stopped. */
export async function layOutMap(
  fragments: readonly Fragment[],
  signal: AbortSignal,
): Promise<StarMap | null> {
  const byId = new Map<number, Body>();
  const bridges = fragments
    .toReversed()
    .flatMap((fragment): (MapBridge & { source: Body; target: Body })[] => {
      const notes = joinedNotes(fragment);
      // A note starts beside those that it is joined to, so that the forces have few crossings to undo.
      const home =
        notes.map(({ id }) => byId.get(id)).find(Boolean) ?? onSpiral(byId.size, 40 * Math.sqrt(byId.size));
      const [source, ...targets] = notes.map((note) => {
        const offset = onSpiral(byId.size, 25);
        const star = byId.get(note.id) ?? {
          note,
          x: home.x + offset.x,
          y: home.y + offset.y,
          degree: 0,
          droop: 0,
        };
        byId.set(note.id, star);
        star.degree++;
        return star;
      });
      const kind = viewOf(fragment).stroke;
      return source ? targets.map((target) => ({ source, target, kind })) : [];
    });
  const stars = [...byId.values()].sort((one, other) => other.degree - one.degree);

  const simulation = forceSimulation(stars)
    .stop()
    .alphaDecay(1 - 0.001 ** (1 / TICKS))
    .force('bridges', forceLink(bridges).distance(70).strength(0.8))
    .force('apart', forceManyBody().strength(-220).theta(1.2))
    .force('room', forceCollide(26))
    // A weaker pull across than down makes the map as wide as the window is.
    .force('across', forceX().strength(0.05))
    .force('down', forceY().strength(0.13));

  let sliceEndMs = performance.now() + SLICE_MS;
  for (let tick = 0; tick < TICKS; tick++) {
    simulation.tick();
    if (performance.now() < sliceEndMs) continue;
    await new Promise((resolve) => setTimeout(resolve));
    if (signal.aborted) return null;
    sliceEndMs = performance.now() + SLICE_MS;
  }
  for (const { source, target } of bridges) {
    source.droop += target.y - source.y;
    target.droop += source.y - target.y;
  }
  return { stars, bridges };
}

function onSpiral(turn: number, radius: number): { readonly x: number; readonly y: number } {
  return { x: radius * Math.cos(turn * GOLDEN_ANGLE), y: radius * Math.sin(turn * GOLDEN_ANGLE) };
}
