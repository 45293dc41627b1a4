import { useRef, useState, type ReactElement } from 'react';
import { Button } from '../kit/button.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import { STAR_PATH } from '../kit/star.tsx';
import { placeOf, type MapBridge, type MapStar, type StarMap } from './map-layout.ts';
import { NAME_BELOW_PX, placeNames, shortName } from './map-names.ts';
import './map.css';
import { useMapView, type MapView } from './use-map-view.ts';

const ZOOM_STEP = 1.5;
const PAN_STEP_PX = 120;
const KINDS = ['link', 'far', 'near', 'idea'] as const;
const LEGEND = { link: 'your own link', far: 'a far pair', near: 'a near pair', idea: 'a model’s idea' };

interface StarChartProps {
  readonly map: StarMap;
  readonly onPick: (star: MapStar) => void;
}

export function StarChart({ map, onPick }: StarChartProps): ReactElement {
  const svg = useRef<SVGSVGElement>(null);
  const view = useMapView(svg, map.stars);
  const zoomIn = (): void => view?.zoomBy(ZOOM_STEP);
  const zoomOut = (): void => view?.zoomBy(1 / ZOOM_STEP);
  useShortcuts({
    '+': zoomIn,
    '=': zoomIn,
    '-': zoomOut,
    arrowleft: () => view?.panBy(PAN_STEP_PX, 0),
    arrowright: () => view?.panBy(-PAN_STEP_PX, 0),
    arrowup: () => view?.panBy(0, PAN_STEP_PX),
    arrowdown: () => view?.panBy(0, -PAN_STEP_PX),
  });

  return (
    <div className="chart">
      <svg ref={svg} role="group" aria-label="Promoted pairs among your links">
        {view && <Drawing map={map} view={view} onPick={onPick} />}
      </svg>
      <div className="row">
        <ul className="row legend hint">
          {KINDS.filter((kind) => map.bridges.some((bridge) => bridge.kind === kind)).map((kind) => (
            <li key={kind} className={kind}>
              {LEGEND[kind]}
            </li>
          ))}
        </ul>
        <Button aria-label="Zoom out" onClick={zoomOut}>
          −
        </Button>
        <Button aria-label="Zoom in" onClick={zoomIn}>
          +
        </Button>
      </div>
    </div>
  );
}

function Drawing({ map, view, onPick }: StarChartProps & { readonly view: MapView }): ReactElement {
  const { transform, width, height } = view;
  const [lit, light] = useState<MapStar | null>(null);
  const inView = map.stars
    .map((star) => ({
      star,
      title: star.note.title,
      prefersAbove: star.droop > 0,
      x: transform.applyX(star.x),
      y: transform.applyY(star.y),
    }))
    .filter(({ x, y }) => x > 0 && x < width && y > 0 && y < height);
  const named = placeNames(inView);
  const starScale = Math.min(1, 0.1 + 1.6 * transform.k);

  // One path for each kind, since years of promotions are thousands of lines.
  const outline = (bridges: readonly MapBridge[]): string =>
    bridges
      .map(({ source, target }) => [source, target].map(({ x, y }) => transform.apply([x, y]).join()))
      .map(([from, to]) => `M${from}L${to}`)
      .join('');

  return (
    <>
      {KINDS.map((kind) => (
        <path
          key={kind}
          className={`bridges ${kind}`}
          strokeWidth={kind === 'link' ? starScale : 1.6 * starScale}
          d={outline(map.bridges.filter((each) => each.kind === kind))}
        />
      ))}
      <path
        className="bridges lit"
        d={outline(map.bridges.filter(({ source, target }) => source === lit || target === lit))}
      />
      {inView.map((placed) => {
        const { star, title, x, y } = placed;
        const radius = starScale * Math.min(11, 4.5 + 1.5 * star.degree);
        return (
          <g
            key={placeOf(star.note)}
            data-promoted={star.degree > 0 || undefined}
            className="map-star"
            role="button"
            aria-label={title}
            tabIndex={named.has(placed) ? 0 : -1}
            transform={`translate(${x} ${y})`}
            onPointerEnter={() => light(star)}
            onPointerLeave={() => light(null)}
            onClick={() => onPick(star)}
            onKeyDown={(event) => {
              if (event.key !== 'Enter' && event.key !== ' ') return;
              event.preventDefault();
              onPick(star);
            }}
          >
            <circle r={radius + 3 * starScale} />
            {star.degree > 0 ? (
              <path d={STAR_PATH} transform={`scale(${radius})`} />
            ) : (
              <circle className="dot" r={radius / 2} />
            )}
          </g>
        );
      })}
      {inView
        .filter((placed) => named.has(placed) || placed.star === lit)
        .map((placed) => (
          <text
            key={placeOf(placed.star.note)}
            data-promoted={placed.star.degree > 0 || undefined}
            className="map-name"
            aria-hidden
            x={placed.x}
            y={placed.y + (named.get(placed) ?? NAME_BELOW_PX)}
            onClick={() => onPick(placed.star)}
          >
            {shortName(placed.title)}
          </text>
        ))}
    </>
  );
}
