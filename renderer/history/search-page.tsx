import { useMemo, useRef, useState, type ReactElement } from 'react';
import type { Asked, NoteAnswer } from '../../app/contract/calls/answers.ts';
import { quotedNotes, type Fragment } from '../../app/contract/fragment.ts';
import { NoteAnswers } from '../answers/note-answers.tsx';
import { FragmentList } from '../card/fragment-list.tsx';
import { MarkedText } from '../card/marked-text.tsx';
import { useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Page, Problem } from '../kit/page.tsx';
import { count } from '../kit/wording.ts';
import { findExcerpt } from './excerpt.ts';

const MAX_TYPED = 5000;
/** Past cards must hold every word, so only the start of a long text is looked for in them. */
const MAX_SOUGHT_IN_CARDS = 500;

export function SearchPage(): ReactElement {
  const [text, setText] = useState('');
  const [note, setNote] = useState<NoteAnswer | null>(null);
  const field = useRef<HTMLInputElement>(null);
  const wanted = useMemo(
    (): Asked => (note ? { note: note.to, folder: note.folder } : { text }),
    [note, text],
  );
  const askWith = (answer: NoteAnswer | null): void => {
    setNote(answer);
    // The button that was pressed goes with its list.
    field.current?.focus();
  };

  return (
    <Page title="Search" lead="Your notes, and the cards of every morning.">
      <input
        ref={field}
        autoFocus
        className="search"
        type="search"
        dir="auto"
        aria-label="Search"
        placeholder="A title, a question or a sentence"
        maxLength={MAX_TYPED}
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          setNote(null);
        }}
      />
      {text.trim() !== '' && (
        <>
          <section className="results" aria-label="Notes">
            <h2>
              {note ? (
                <>
                  Partners of <bdi>{note.title}</bdi> that it is not linked with.{' '}
                  <Button look="link" onClick={() => askWith(null)}>
                    Back
                  </Button>
                </>
              ) : (
                'In your notes'
              )}
            </h2>
            <NoteAnswers key={note?.to} wanted={wanted} onAskWith={askWith} />
          </section>
          {!note && <PastCards query={text.slice(0, MAX_SOUGHT_IN_CARDS)} />}
        </>
      )}
    </Page>
  );
}

function PastCards({ query }: { readonly query: string }): ReactElement {
  const { data, error } = useQuery('search', { query });
  const cards = data?.filter((each) => each.kind !== 'question' || each.sleptOn || each.verdict !== null);
  const excerpt = (fragment: Fragment): ReactElement | null => {
    const found = findExcerpt(textsOf(fragment), query);
    return (
      found && (
        <bdi>
          <MarkedText {...found} />
        </bdi>
      )
    );
  };
  return (
    <section className="results" aria-label="Cards">
      <h2>On cards</h2>
      <p className="hint" role="status">
        {cards && (cards.length > 0 ? `${count(cards.length, 'result')}.` : 'No card holds those words.')}
      </p>
      <Problem message={error} />
      {cards && <FragmentList fragments={cards} excerpt={excerpt} />}
    </section>
  );
}

function textsOf(fragment: Fragment): string[] {
  return [fragment.remark ?? '', ...quotedNotes(fragment).map(({ quote }) => quote.text)];
}
