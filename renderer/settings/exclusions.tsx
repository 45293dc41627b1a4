import { useId, useState, type ReactElement } from 'react';
import { folderName } from '../../app/contract/folder-names.ts';
import { describeForgetting } from '../../app/contract/forget.ts';
import type { Settings } from '../../app/contract/settings.ts';
import { ask, changeSettings } from '../client/ask.ts';
import { useAction, useQuery } from '../client/queries.ts';
import { refreshAfter } from '../client/reading.ts';
import { Button } from '../kit/button.tsx';
import { Confirm } from '../kit/dialog.tsx';
import { say } from '../kit/messages.tsx';
import { Problem, Section } from '../kit/page.tsx';
import { count } from '../kit/wording.ts';

export function Exclusions({ settings }: { readonly settings: Settings }): ReactElement {
  const save = (changes: Partial<Settings>): Promise<void> => refreshAfter(changeSettings(changes));
  return (
    <Section
      title="Left out"
      lead={
        <>
          An excluded note appears in no card, search or export, past ones included. A note can also exclude
          itself with <code>lull: false</code> in its frontmatter.
        </>
      }
    >
      <WordList
        label="Exclude paths"
        example="Private/**"
        words={settings.exclude}
        save={(exclude) => save({ exclude })}
      />
      <WordList
        label="Exclude tags"
        example="#private"
        words={settings.excludeTags}
        save={(excludeTags) => save({ excludeTags })}
      />
      <NeverList />
      <Forget />
    </Section>
  );
}

interface WordListProps {
  readonly label: string;
  readonly example: string;
  readonly words: readonly string[];
  readonly save: (words: string[]) => Promise<unknown>;
}

function WordList({ label, example, words, save }: WordListProps): ReactElement {
  const id = useId();
  const { run, error } = useAction();
  const [draft, setDraft] = useState('');
  const add = (): void => {
    const word = draft.trim();
    if (word !== '' && !words.includes(word)) run(() => save([...words, word]));
    setDraft('');
  };

  return (
    <form
      className="field"
      onSubmit={(event) => {
        event.preventDefault();
        add();
      }}
    >
      <label htmlFor={id}>{label}</label>
      <div className="control">
        <input
          id={id}
          type="text"
          dir="auto"
          placeholder={`such as ${example}`}
          value={draft}
          onChange={({ target }) => setDraft(target.value)}
          // Someone who types a path and moves on believes that it is excluded.
          onBlur={add}
        />
        <Button type="submit">Add</Button>
      </div>
      {words.length > 0 && (
        <ul className="row chips">
          {words.map((word) => (
            <li key={word}>
              <code dir="auto">{word}</code>
              <button
                type="button"
                aria-label={`Stop excluding ${word}`}
                onClick={() => run(() => save(words.filter((each) => each !== word)))}
              >
                ×
              </button>
            </li>
          ))}
        </ul>
      )}
      <Problem message={error} />
    </form>
  );
}

function NeverList(): ReactElement | null {
  const { data: entries = [] } = useQuery('neverList');
  const { run, error } = useAction();
  if (entries.length === 0) return null;
  return (
    <div className="found">
      <p className="label">Never shown, as you asked on a card</p>
      <ul className="rows">
        {entries.map(({ id, folder, path, scope }) => (
          <li key={id}>
            <p className="anywhere">
              <bdi>{path}</bdi>{' '}
              <em className="hint">
                a {scope} in <bdi>{folderName(folder)}</bdi>
              </em>
            </p>
            <Button
              look="quiet"
              aria-label={`Allow ${path}`}
              onClick={() => run(() => refreshAfter(ask('liftNever', { id })))}
            >
              Allow
            </Button>
          </li>
        ))}
      </ul>
      <Problem message={error} />
    </div>
  );
}

function Forget(): ReactElement {
  const [isAsking, setAsking] = useState(false);
  return (
    <div className="field">
      <div>
        Forget excluded notes and old quotes
        <p className="hint">
          Lull hides what it made from words that are no longer in your notes. Forgetting deletes it.
        </p>
      </div>
      <Button onClick={() => setAsking(true)}>Forget…</Button>
      {isAsking && <ForgetDialog onClose={() => setAsking(false)} />}
    </div>
  );
}

function ForgetDialog({ onClose }: { readonly onClose: () => void }): ReactElement {
  const { data: forgetting, error } = useQuery('previewForget');
  const forget = async (): Promise<void> => {
    const { fragments, quotes } = await ask('forget');
    say(`Lull has deleted ${count(fragments, 'card')} and ${count(quotes, 'old quote')}.`);
  };
  return (
    <Confirm title="Forget?" verb="Forget" act={forgetting && forget} onClose={onClose}>
      <Problem message={error} />
      {forgetting ? (
        <>
          <p>This deletes for good:</p>
          <ul className="deletions anywhere">
            {describeForgetting(forgetting).map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
          <p>Your notes are not touched.</p>
        </>
      ) : (
        error === null && <p className="soft">Looking for what would go…</p>
      )}
    </Confirm>
  );
}
