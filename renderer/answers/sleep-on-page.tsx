import { useState, type FormEvent, type ReactElement } from 'react';
import { questionState } from '../../app/contract/answer-wording.ts';
import { MAX_QUESTION_CHARACTERS, type Question } from '../../app/contract/calls/answers.ts';
import { ask } from '../client/ask.ts';
import { useAction, useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Page, Problem } from '../kit/page.tsx';
import './answers.css';

/** As many as the button adds up to. More is for `lull sleep-on --nights`. */
const MOST_NIGHTS = 7;

export function SleepOnPage(): ReactElement {
  const { data: questions, error: unread } = useQuery('questions');
  const { run, busy, error } = useAction();
  const [text, setText] = useState('');
  const leave = (event: FormEvent): void => {
    event.preventDefault();
    if (busy || text.trim() === '') return;
    run(async () => {
      await ask('sleepOn', { text, nights: 1 });
      setText((typed) => (typed === text ? '' : typed));
    });
  };

  return (
    <Page
      title="Sleep on this"
      lead="Leave a question or half a thought. The next morning answers it from your own notes."
    >
      <form className="ask-form" onSubmit={leave}>
        <input
          autoFocus
          type="text"
          dir="auto"
          aria-label="Your question"
          placeholder="Why do my plans keep slipping?"
          maxLength={MAX_QUESTION_CHARACTERS}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <Button type="submit" look="primary" shortcut="Enter">
          Leave it
        </Button>
      </form>
      <Problem message={error ?? unread} />
      <ul className="questions" aria-label="Your questions" aria-live="polite">
        {questions?.map((question) => (
          <QuestionRow key={question.id} question={question} />
        ))}
      </ul>
      {questions && questions.filter(({ nights }) => nights > 0).length > 2 && (
        <p className="hint">A morning answers two questions at most, so these take turns.</p>
      )}
    </Page>
  );
}

function QuestionRow({ question }: { readonly question: Question }): ReactElement {
  const { id, text, nights } = question;
  const { run, busy, error } = useAction();
  return (
    <li>
      <div>
        <p className="anywhere" dir="auto">
          {text}
        </p>
        <p className="hint">{questionState(question)}</p>
        <Problem message={error} />
      </div>
      <Button
        look="quiet"
        disabled={nights >= MOST_NIGHTS}
        onClick={() => !busy && run(() => ask('sleepOn', { text, nights: nights + 1 }))}
      >
        Another night
      </Button>
      <Button look="quiet" onClick={() => !busy && run(() => ask('closeQuestion', { id }))}>
        Close
      </Button>
    </li>
  );
}
