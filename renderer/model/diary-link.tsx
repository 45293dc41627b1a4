import type { ReactElement } from 'react';
import { useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { goTo } from '../kit/navigation.ts';
import { longDate } from '../kit/wording.ts';

/** Points from a morning to the dream that came with it, if one did. */
export function DiaryLink({ date }: { readonly date: string }): ReactElement | null {
  const { data: day } = useQuery('dreamOfMorning', { date });
  return day ? (
    <p className="soft">
      The diary has{' '}
      <Button look="link" onClick={() => goTo('diary', day)}>
        a dream of {longDate(day)}
      </Button>
      .
    </p>
  ) : null;
}
