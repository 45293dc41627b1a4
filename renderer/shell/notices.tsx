import type { ReactElement } from 'react';
import type { Status } from '../../app/contract/status.ts';
import { ask } from '../client/ask.ts';
import { useAction } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { sayProblem } from '../kit/messages.tsx';
import { goTo, type Route } from '../kit/navigation.ts';

interface NoticesProps {
  readonly status: Status;
  readonly page: Route['page'];
}

/** What the user must be told whatever they came for; and, over the morning, a folder that it lacks. */
export function Notices({ status, page }: NoticesProps): ReactElement {
  const { run } = useAction();
  const unreadable = page === 'morning' ? status.folders.filter(({ problem }) => problem !== null) : [];
  return (
    <>
      {status.notices.map(({ id, message }) => (
        <p key={id} className="notice" role="alert">
          <span>{message}</span>
          <Button look="link" onClick={() => run(() => ask('dismissNotice', { id }).catch(sayProblem))}>
            Got it
          </Button>
        </p>
      ))}
      {unreadable.map(({ path, problem }) => (
        <p key={path} className="notice" role="alert">
          <span>{problem}</span>
          <Button look="link" onClick={() => goTo('settings')}>
            Folders
          </Button>
        </p>
      ))}
    </>
  );
}
