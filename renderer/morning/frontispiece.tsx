import type { ReactElement, ReactNode } from 'react';
import './frontispiece.css';
import { Horizon } from './horizon.tsx';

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
