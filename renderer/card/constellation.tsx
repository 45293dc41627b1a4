import type { CSSProperties, ReactElement } from 'react';
import { LANES } from '../../app/contract/fragment-wording.ts';
import { notesInRole, type ResonanceFragment } from '../../app/contract/fragment.ts';
import { NoteLink } from '../kit/note-link.tsx';
import { Star } from '../kit/star.tsx';
import './constellation.css';
import { drawSky, type Point } from './sky.ts';

/** The chain of links between a pair, arching from one title to the other. */
export function Constellation({ fragment }: { readonly fragment: ResonanceFragment }): ReactElement {
  const between = notesInRole(fragment, 'path').slice(1, -1);
  const { stars, dust } = drawSky(fragment.id, between.length + 2);
  const lane = LANES[fragment.lane];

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
          <path className="unjoined" d={`M${stars.map(({ x, y }) => `${x},${y}`).join(' Q50,-12 ')}`} />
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
              <NoteLink note={note} />
            </li>
          ))}
        </ol>
      ) : (
        <p className="no-path">No chain of links joins them</p>
      )}
      <p className="label lane" title={lane.meaning}>
        {lane.plainly}
      </p>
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
