import type { ReactElement } from 'react';

/** A four-pointed star of radius 1 about the origin: Lull's one ornament. */
export const STAR_PATH = 'M0-1Q.14-.14 1 0Q.14.14 0 1Q-.14.14-1 0Q-.14-.14 0-1Z';

export function Star(): ReactElement {
  return (
    <svg className="star" viewBox="-1 -1 2 2" aria-hidden>
      <path d={STAR_PATH} />
    </svg>
  );
}
