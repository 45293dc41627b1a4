import { use, type CSSProperties, type ReactElement } from 'react';
import { notesInRole, type ResonanceFragment } from '../../../app/contract/fragment.ts';
import { seededRandom } from '../../../app/contract/random.ts';
import { Star } from '../../kit/star.tsx';
import { ReadSpread } from '../spreads.ts';
import './constellation.css';

/** The chain of links between a pair, arching from one title to the other. */
export function Constellation({ fragment }: { readonly fragment: ResonanceFragment }): ReactElement {
  const between = notesInRole(fragment, 'path').slice(1, -1);
  const { stars, dust } = drawSky(fragment.id, between.length + 2);
  const read = use(ReadSpread);

  return (
    <div className="constellation" data-crowded={between.length > 3 || undefined}>
      <svg className="dust" aria-hidden>
        {dust.map(({ x, y, radius }) => (
          <circle key={x} cx={`${x}%`} cy={`${y}%`} r={radius} />
        ))}
      </svg>
      <svg className="lines" viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden>
        {between.length > 0 ? (
          <polyline points={stars.map(({ x, y }) => `${x},${y}`).join(' ')} />
        ) : (
          <path className="unjoined" d={`M${stars.map(({ x, y }) => `${x},${y}`).join(' Q50,20 ')}`} />
        )}
      </svg>
      {stars.map((star, index) => (
        <span key={index} className="place" data-end={!between[index - 1] || undefined} style={at(star)}>
          <Star />
        </span>
      ))}
      {between.length > 0 ? (
        <ol aria-label="The notes that link them">
          {between.map((note, index) => (
            <li key={note.id} style={{ ...at(stars[index + 1]), maxWidth: nameWidth(between.length) }}>
              <button
                type="button"
                className="note-link"
                title={`Read ${note.path}`}
                onClick={() => read(index + 1)}
              >
                <span dir="auto">{note.title}</span>
              </button>
            </li>
          ))}
        </ol>
      ) : (
        <p className="no-path">No chain of links joins them</p>
      )}
    </div>
  );
}

function at(point: Point | undefined): CSSProperties {
  return point ? { left: `${point.x}%`, top: `${point.y}%` } : {};
}

/** In a crowd, names go above and below their stars by turns, so each has two steps of room. */
function nameWidth(names: number): string {
  return `${[44, 24, 20][names - 1] ?? 88 / (names + 1)}%`;
}

/** A place in the constellation's box, in per cent of its width and height. */
interface Point {
  readonly x: number;
  readonly y: number;
}

interface Sky {
  /** The path's stars in order. The first and the last stand over the two titles. */
  readonly stars: readonly Point[];
  /** Faint stars that mean nothing. */
  readonly dust: readonly (Point & { readonly radius: number })[];
}

const LEFT = 24;
const RIGHT = 76;
const HORIZON = 84;
/** The heights of the stars between the ends, for as many as fit under one arch. */
const ARCHES = [[], [56], [54, 60], [66, 52, 64]];
const DUST_COUNT = 14;

/** Lays a path out as an uneven arch. The same seed always draws the same figure. */
function drawSky(seed: number, starCount: number): Sky {
  const random = seededRandom(seed);
  const step = (RIGHT - LEFT) / (starCount - 1);
  const sway = (reach: number): number => (random() - 0.5) * 2 * reach;

  const stars = Array.from({ length: starCount }, (_, index) => {
    const x = LEFT + index * step;
    if (index === 0 || index === starCount - 1) return { x, y: HORIZON };
    // On a long path, stars stand high and low by turns, which keeps their names apart.
    const y = ARCHES[starCount - 2]?.[index - 1] ?? (index % 2 === 1 ? 48 : 56);
    return { x: starCount === 3 ? x : x + sway(step * 0.12), y: y + sway(3) };
  });
  const dust = Array.from({ length: DUST_COUNT }, (_, index) => {
    // It keeps to the flanks, where no speck can be taken for a name's punctuation.
    const fromEdge = 3 + (24 * (index + random())) / DUST_COUNT;
    return {
      x: index % 2 === 0 ? fromEdge : 100 - fromEdge,
      y: 6 + (fromEdge < LEFT - 3 ? 80 : 50) * random(),
      radius: 0.65 + 0.8 * random() ** 2,
    };
  });
  return { stars, dust };
}
