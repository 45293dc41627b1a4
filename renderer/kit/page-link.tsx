import type { ReactElement, ReactNode } from 'react';
import { goTo, type Route } from './navigation.ts';

interface PageLinkProps {
  readonly to: Route['page'];
  readonly isCurrent: boolean;
  readonly children: ReactNode;
}

export function PageLink({ to, isCurrent, children }: PageLinkProps): ReactElement {
  return (
    <button type="button" className="page-link" aria-current={isCurrent && 'page'} onClick={() => goTo(to)}>
      {children}
    </button>
  );
}
