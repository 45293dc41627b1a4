import { useState, type ReactElement } from 'react';
import type { Narrative } from '../../app/contract/sleep.ts';
import { ask } from '../client/ask.ts';
import { useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Confirm } from '../kit/dialog.tsx';
import { goTo } from '../kit/navigation.ts';
import { Empty, Page, Problem } from '../kit/page.tsx';
import { count, longDate } from '../kit/wording.ts';
import './diary.css';

export function DiaryPage({ date }: { readonly date?: string }): ReactElement {
  const { data: days, error } = useQuery('diaryDays');
  const day = days?.find((candidate) => candidate === date) ?? days?.[0];
  return (
    <Page title="Diary" lead="One dream for each day that you wrote with feeling.">
      <Problem message={error} />
      {days && (day === undefined ? <NoDreams /> : <Entry key={day} day={day} days={days} />)}
    </Page>
  );
}

function NoDreams(): ReactElement | null {
  const { data: status } = useQuery('modelStatus');
  if (!status) return null;
  return status.name === null ? (
    <Empty
      title="The diary needs a model"
      lead="With one, Lull turns what you wrote during the day into a short dream."
    >
      <Button onClick={() => goTo('settings')}>Open settings</Button>
    </Empty>
  ) : (
    <Empty
      title="No dream yet"
      lead="A day is dreamt once it is over, from two at night, while you are away and on mains power. A calm day leaves no dream."
    />
  );
}

/** `days` is newest first. */
function Entry({ day, days }: { readonly day: string; readonly days: readonly string[] }): ReactElement {
  const { data: narrative, error } = useQuery('diary', { day });
  const [deleting, setDeleting] = useState(false);
  const [later, earlier] = [days[days.indexOf(day) - 1], days[days.indexOf(day) + 1]];
  return (
    <div className="stack">
      <Problem message={error} />
      {narrative && <Dream narrative={narrative} />}
      <div className="row diary-turn">
        {days.length > 1 && (
          <>
            <Button disabled={!earlier} onClick={() => goTo('diary', earlier)}>
              Earlier
            </Button>
            <Button disabled={!later} onClick={() => goTo('diary', later)}>
              Later
            </Button>
          </>
        )}
        <Button look="quiet" onClick={() => setDeleting(true)}>
          Delete this dream…
        </Button>
      </div>
      {deleting && (
        <Confirm
          title="Delete this dream?"
          verb="Delete"
          act={() => ask('deleteNarrative', { day })}
          onClose={() => setDeleting(false)}
        >
          <p>The dream of {longDate(day)} will be gone for good. Your notes stay as they are.</p>
        </Confirm>
      )}
    </div>
  );
}

function Dream({ narrative }: { readonly narrative: Narrative }): ReactElement {
  const { day, text, feelings, model, tokens, seconds } = narrative;
  return (
    <article className="stack dream">
      <p className="label by-model">Fiction, written by a model</p>
      <h2>{longDate(day)}</h2>
      <p className="prose" dir="auto">
        {text}
      </p>
      <p className="hint">
        Dreamt from {new Intl.ListFormat('en-GB').format(feelings)}, by {model}: {count(tokens, 'token')} in{' '}
        {Math.ceil(seconds)} s.
      </p>
    </article>
  );
}
