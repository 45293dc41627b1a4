import { join } from 'node:path';
import { z } from 'zod';
import { LullError } from '../../contract/errors.ts';
import type { Skipped } from '../../contract/graph.ts';
import { readText } from '../dialects/vault.ts';

/** An arrow on a canvas, between two cards that are notes. They are named as a wikilink would name them. */
export interface Arrow {
  readonly canvas: string;
  readonly from: string;
  readonly to: string;
}

const canvasSchema = z.object({
  nodes: z
    .array(z.object({ id: z.string(), file: z.string().optional(), text: z.string().optional() }))
    .default([]),
  edges: z.array(z.object({ fromNode: z.string(), toNode: z.string() })).default([]),
});
const LONE_LINK = /^\s*!?\[\[([^[\]|]+)(?:\|[^[\]]*)?\]\]\s*$/;

/** Reads files in the JSON Canvas format. `onTrouble` is told of each that cannot be read. */
export function arrowsIn(
  root: string,
  canvases: readonly string[],
  onTrouble: (skipped: Skipped) => void,
): Arrow[] {
  return canvases.flatMap((canvas) => {
    try {
      const { nodes, edges } = canvasSchema.parse(JSON.parse(readText(join(root, canvas))?.trim() || '{}'));
      const names = new Map(nodes.map(({ id, file, text = '' }) => [id, file ?? LONE_LINK.exec(text)?.[1]]));
      return edges.flatMap(({ fromNode, toNode }) => {
        const [from, to] = [names.get(fromNode), names.get(toNode)];
        return from === undefined || to === undefined ? [] : { canvas, from, to };
      });
    } catch (error) {
      const cause = error instanceof LullError ? error.message : 'not a valid canvas';
      onTrouble({ path: canvas, reason: `${cause}, so its arrows are not read`, kind: 'unavailable' });
      return [];
    }
  });
}
