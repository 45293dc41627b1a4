import { select } from 'd3-selection';
import { zoom, zoomIdentity, type D3ZoomEvent, type ZoomTransform } from 'd3-zoom';
import { useLayoutEffect, useState, type RefObject } from 'react';
import type { MapStar } from './map-layout.ts';

export interface MapView {
  readonly transform: ZoomTransform;
  readonly width: number;
  readonly height: number;
  readonly zoomBy: (factor: number) => void;
  readonly panBy: (xPx: number, yPx: number) => void;
}

/** Room round the outermost stars for their names, in pixels. */
const INSET = { x: 90, y: 42 };
/** A map of a few notes is not blown up to fill the window. */
const LARGEST_FIT = 1.5;

/** Fits the stars into the element, and follows dragging, the wheel and pinching. Null until it is measured. */
export function useMapView(ref: RefObject<SVGSVGElement | null>, stars: readonly MapStar[]): MapView | null {
  const [view, setView] = useState<MapView | null>(null);

  useLayoutEffect(() => {
    const svg = ref.current;
    if (!svg) return;
    const surface = select(svg);
    const behaviour = zoom<SVGSVGElement, unknown>()
      .scaleExtent([0.01, 6])
      .on('zoom', ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) =>
        setView({
          transform,
          width: svg.clientWidth,
          height: svg.clientHeight,
          zoomBy: (factor) => behaviour.scaleBy(surface, factor),
          panBy: (xPx, yPx) => behaviour.translateBy(surface, xPx / transform.k, yPx / transform.k),
        }),
      );
    surface.call(behaviour);
    const sizing = new ResizeObserver(() =>
      behaviour.transform(surface, fit(stars, svg.clientWidth, svg.clientHeight)),
    );
    sizing.observe(svg);
    return () => sizing.disconnect();
  }, [ref, stars]);

  return view;
}

function fit(stars: readonly MapStar[], width: number, height: number): ZoomTransform {
  const across = spanOf(stars.map(({ x }) => x));
  const down = spanOf(stars.map(({ y }) => y));
  const scale = Math.min(
    LARGEST_FIT,
    (width - 2 * INSET.x) / across.size,
    (height - 2 * INSET.y) / down.size,
  );
  return zoomIdentity
    .translate(width / 2, height / 2)
    .scale(scale)
    .translate(-across.middle, -down.middle);
}

function spanOf(values: readonly number[]): { readonly size: number; readonly middle: number } {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return { size: most - least, middle: (least + most) / 2 };
}
