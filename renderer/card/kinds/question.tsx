import type { ReactElement } from 'react';
import { questionOutcome } from '../../../app/contract/answer-wording.ts';
import { quotedNotes, type QuestionFragment } from '../../../app/contract/fragment.ts';
import { ask } from '../../client/ask.ts';
import { useAction } from '../../client/queries.ts';
import { Button } from '../../kit/button.tsx';
import { Problem } from '../../kit/page.tsx';
import { useShortcuts } from '../../kit/shortcuts.ts';
import { isLong } from '../marked-text.tsx';
import './answer.css';
import { SourcePassage } from './source-passage.tsx';
import type { View } from './view.ts';

export function questionView(fragment: QuestionFragment): View {
  const sources = quotedNotes(fragment);
  return {
    label: `Your question: ${fragment.text}`,
    face: <Question fragment={fragment} />,
    heading: <bdi>{fragment.text}</bdi>,
    summary: <bdi>{sources.map(({ title }) => title).join(' · ') || questionOutcome(fragment)}</bdi>,
    facts: Object.fromEntries(
      sources.map(({ path, quote }, at) => [`Passage ${at + 1}`, `${path}, line ${quote.line}`]),
    ),
    stroke: 'near',
  };
}

function Question({ fragment }: { readonly fragment: QuestionFragment }): ReactElement {
  const { text, sleptOn } = fragment;
  const sources = quotedNotes(fragment);
  return (
    <div className="idea-card question-card">
      <h2 className="label">{sleptOn ? 'You asked Lull to sleep on this' : 'You asked'}</h2>
      <p className="idea-text" dir="auto" data-long={isLong('text', text)}>
        {text}
      </p>
      {sources.length > 0 ? (
        <div className="spread" data-long data-passages={sources.length}>
          {sources.map((note) => (
            <SourcePassage key={note.id} note={note} />
          ))}
        </div>
      ) : (
        <p className="why">{questionOutcome(fragment)}</p>
      )}
      {sleptOn && <Keeping fragment={fragment} />}
    </div>
  );
}

/** Keeps the question for another night, or closes it. The card stays either way. */
function Keeping({ fragment: { text, queued } }: { readonly fragment: QuestionFragment }): ReactElement {
  const { run, busy, error } = useAction();
  const waiting = queued && queued.nights > 0 ? queued : null;
  const toggle = (): void =>
    run(() => (waiting ? ask('closeQuestion', { id: waiting.id }) : ask('sleepOn', { text, nights: 1 })));
  useShortcuts({ r: !busy && toggle });
  return (
    <div className="row">
      <p className="hint" role="status">
        {waiting && 'Lull will look again for the next morning.'}
      </p>
      <Button look="quiet" shortcut="R" onClick={toggle}>
        {waiting ? 'Close the question' : 'Keep for another night'}
      </Button>
      <Problem message={error} />
    </div>
  );
}
