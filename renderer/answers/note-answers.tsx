import { keepPreviousData, useIsFetching, useQuery } from '@tanstack/react-query';
import { useEffect, useState, type ReactElement } from 'react';
import type { Asked, NoteAnswer } from '../../app/contract/calls/answers.ts';
import { messageOf } from '../../app/contract/errors.ts';
import { placeOf } from '../../app/contract/folder-names.ts';
import { useOpenFragment } from '../card/fragment-dialog.tsx';
import { MarkedText } from '../card/marked-text.tsx';
import { ask } from '../client/ask.ts';
import { useAction } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Problem } from '../kit/page.tsx';
import { count } from '../kit/wording.ts';
import './answers.css';

const PAUSE_MS = 300;
/** Few enough that the cards below are within reach. */
const SHOWN_AT_FIRST = 4;

/** Each asking reads the notes, so it waits for a pause in the typing, and for the one before it. */
function useWhenFree(wanted: Asked): Asked | null {
  const [asked, setAsked] = useState<Asked | null>(null);
  const isBusy = useIsFetching({ queryKey: ['ask'] }) > 0;
  useEffect(() => {
    if (isBusy) return;
    const timer = setTimeout(() => setAsked(wanted), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [wanted, isBusy]);
  return asked;
}

interface NoteAnswersProps {
  /** The same object for as long as it is the same question. */
  readonly wanted: Asked;
  readonly onAskWith: (answer: NoteAnswer) => void;
}

/** The notes that answer a text or a note. Each opens as a card, to be read, promoted and linked. */
export function NoteAnswers({ wanted, onAskWith }: NoteAnswersProps): ReactElement {
  const asked = useWhenFree(wanted);
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ['ask', asked],
    queryFn: async () => asked && { asked, answers: await ask('ask', asked) },
    placeholderData: keepPreviousData,
  });
  const found = error ? null : data;
  const isStale = error === null && (asked !== wanted || isPlaceholderData);
  const open = useOpenFragment();
  const opening = useAction();
  const [shown, setShown] = useState(SHOWN_AT_FIRST);

  return (
    <div aria-busy={isStale}>
      <p className="hint" role="status">
        {isStale ? 'Looking…' : opening.busy ? 'Opening…' : found && summaryOf(found.answers)}
      </p>
      <Problem message={error ? messageOf(error) : opening.error} />
      <ul className="fragments answers">
        {found?.answers.slice(0, shown).map((answer) => {
          const { folder, to, title, quote } = answer;
          const place = placeOf({ folder, path: to });
          const card = (): Promise<void> => ask('answerCard', { asked: found.asked, folder, to }).then(open);
          return (
            <li key={`${folder}/${to}`}>
              <button type="button" onClick={() => !opening.busy && opening.run(card)}>
                <bdi className="heading">{title}</bdi>
                <bdi className="excerpt">
                  <MarkedText {...quote} />
                </bdi>
                {place !== `${title}.md` && <bdi className="hint anywhere">{place}</bdi>}
              </button>
              <Button look="link" aria-label={`Partners of ${title}`} onClick={() => onAskWith(answer)}>
                Its partners
              </Button>
            </li>
          );
        })}
      </ul>
      {found && found.answers.length > shown && (
        <Button look="link" onClick={() => setShown(Infinity)}>
          Show all {found.answers.length}
        </Button>
      )}
    </div>
  );
}

function summaryOf({ length }: readonly NoteAnswer[]): string {
  return length === 0
    ? 'No note answers that. Try other words.'
    : `${count(length, 'note')}, the best first.`;
}
