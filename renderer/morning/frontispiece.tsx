import type { ReactElement, ReactNode } from 'react';
import { STAR_PATH } from '../kit/star.tsx';
import './frontispiece.css';

interface FrontispieceProps {
  readonly title: string;
  readonly lead: string;
  readonly className?: string;
  readonly children?: ReactNode;
}

/** A page that has no card to show: a picture, a heading and a few words. */
export function Frontispiece({ title, lead, className = '', children }: FrontispieceProps): ReactElement {
  return (
    <div className={`frontispiece ${className}`}>
      <Horizon sky="night" />
      <h1>{title}</h1>
      <p className="lead">{lead}</p>
      {children}
    </div>
  );
}

const FIGURE = [
  [34, 66, 5.5],
  [62, 34, 3.5],
  [104, 20, 4.5],
  [176, 26, 3.5],
  [208, 58, 5.5],
] as const;
const DUST = [
  [14, 40],
  [50, 12],
  [84, 54],
  [140, 8],
  [160, 52],
  [204, 14],
  [228, 36],
] as const;

/** The picture at the head of a page without a card: the moon over still water, or the sun coming up. */
export function Horizon({ sky }: { readonly sky: 'night' | 'dawn' }): ReactElement {
  return (
    <svg className={`horizon ${sky}`} viewBox="0 0 240 116" aria-hidden>
      {DUST.map(([x, y]) => (
        <circle key={x} className="dust" cx={x} cy={y} r={0.8} />
      ))}
      <polyline points={FIGURE.map(([x, y]) => `${x},${y}`).join(' ')} />
      {FIGURE.map(([x, y, size]) => (
        <g key={x} transform={`translate(${x} ${y}) scale(${size})`}>
          <circle className="clearing" r={1.6} />
          <path className="twinkle" d={STAR_PATH} />
        </g>
      ))}
      {sky === 'night' ? (
        <path className="orb" d="M118 48a17 17 0 1 0 19 22a14.5 14.5 0 0 1-19-22Z" />
      ) : (
        <svg height={92}>
          <circle className="orb" cx={120} cy={92} r={26} />
        </svg>
      )}
      <path className="water" d="M44 92H196M98 99H142M107 105.5H133M115 112H125" />
    </svg>
  );
}
