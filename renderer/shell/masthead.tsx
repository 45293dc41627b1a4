import type { ReactElement } from 'react';
import type { Status } from '../../app/contract/status.ts';
import type { Progress } from '../../app/contract/work.ts';
import { ask } from '../client/ask.ts';
import { Button } from '../kit/button.tsx';
import { PageLink } from '../kit/links.tsx';
import { sayProblem } from '../kit/messages.tsx';
import type { Route } from '../kit/navigation.ts';
import { longDate } from '../kit/wording.ts';
import { Keys } from './keys.tsx';

interface MastheadProps {
  readonly page: Route['page'];
  readonly today: string;
  readonly status: Status | undefined;
}

export function Masthead({ page, today, status }: MastheadProps): ReactElement {
  const isLookingBack = !['morning', 'sleep-on', 'tidy', 'settings', 'status'].includes(page);
  const warning = status?.state === 'trouble' ? 'trouble' : status?.pause && 'paused';
  return (
    <header className="masthead">
      <p className="wordmark">Lull</p>
      <div className="running-head">
        {page === 'morning' && <p className="label">{longDate(today)}</p>}
        {status?.progress && <Working progress={status.progress} />}
      </div>
      <nav aria-label="Pages">
        <PageLink to="morning" isCurrent={page === 'morning'}>
          Morning
        </PageLink>
        <PageLink to="sleep-on" isCurrent={page === 'sleep-on'}>
          Sleep on this
        </PageLink>
        <PageLink to="tidy" isCurrent={page === 'tidy'}>
          Tidy
        </PageLink>
        <PageLink to="calendar" isCurrent={isLookingBack}>
          Looking back
        </PageLink>
        <PageLink to="settings" isCurrent={page === 'settings'}>
          Settings
        </PageLink>
        <PageLink to="status" isCurrent={page === 'status'}>
          Status{warning && <em className={warning}>: {warning}</em>}
        </PageLink>
        <Keys />
      </nav>
    </header>
  );
}

function Working({ progress: { label, done, total } }: { readonly progress: Progress }): ReactElement {
  return (
    <div className="working hint">
      <span>{label}</span>
      <progress aria-label={label} value={done} max={total || 1} />
      <Button look="link" onClick={() => void ask('stopWork').catch(sayProblem)}>
        Stop
      </Button>
    </div>
  );
}
