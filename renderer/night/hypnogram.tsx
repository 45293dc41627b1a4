import { useId, type ReactElement } from 'react';
import type { CycleReport } from '../../app/contract/cycle.ts';
import { Star } from '../kit/star.tsx';
import { count } from '../kit/wording.ts';
import { BANDS, type Mark, pathOf, traceOf } from './trace.ts';
import { duration, eventInWords, PHASE_NAMES } from './wording.ts';
import './hypnogram.css';

const LEGEND = [
  ['glimpse', 'glimpse caught', 'glimpses caught'],
  ['hypothesis', 'hypothesis passed', 'hypotheses passed'],
  ['discarded', 'let go', 'let go'],
  ['round', 'round', 'rounds'],
  ['woken', 'waking', 'wakings'],
] as const;

const isStar = (kind: Mark['kind']): boolean => kind === 'glimpse' || kind === 'hypothesis';

/** Depth over time. The line is stretched to fit, so the words and marks are laid over it and keep their shapes. */
export function Hypnogram({ cycle }: { readonly cycle: CycleReport }): ReactElement | null {
  const waterId = useId();
  const trace = traceOf(cycle);
  const { spans, marks } = trace;
  if (spans.length === 0) return null;
  const path = pathOf(trace);
  const legend = LEGEND.flatMap(([kind, one, many]) => {
    const amount = marks.filter((mark) => mark.kind === kind).length;
    return amount > 0 ? [{ kind, words: count(amount, one, many) }] : [];
  });

  return (
    <figure className="hypnogram">
      <div
        className="depths"
        role="img"
        aria-label="Depth over time. The phases and events are listed below."
      >
        {BANDS.map(({ name, down }) => (
          <span key={name} className="band hint" style={{ top: `${down}%` }}>
            <span>{name}</span>
          </span>
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <linearGradient id={waterId} gradientUnits="userSpaceOnUse" x2="0" y2="100">
            <stop offset="0" stopOpacity="0.02" />
            <stop offset="1" stopOpacity="0.24" />
          </linearGradient>
          <path d={`${path}V0Z`} fill={`url(#${waterId})`} />
          <path className="line" d={path} />
        </svg>
        {marks.map((mark, at) => (
          <MarkOnLine key={at} mark={mark} />
        ))}
      </div>
      <ol className="spans">
        {spans.map(({ phase, width, cost }) => (
          <li key={phase} style={{ width: `${width}%` }}>
            {PHASE_NAMES[phase]}
            <span className="hint">{duration(cost.seconds)}</span>
          </li>
        ))}
      </ol>
      {legend.length > 0 && (
        <figcaption className="hint">
          {legend.map(({ kind, words }) => (
            <span key={kind}>
              <span className={`mark ${kind}`}>{isStar(kind) && <Star />}</span>
              {words}
            </span>
          ))}
        </figcaption>
      )}
    </figure>
  );
}

function MarkOnLine({ mark: { kind, across, down, event } }: { readonly mark: Mark }): ReactElement {
  const place = { left: `${across}%`, top: kind === 'round' ? 0 : `${down}%` };
  return (
    <span className={`mark ${kind}`} style={place} title={eventInWords(event)}>
      {isStar(kind) && <Star />}
    </span>
  );
}
