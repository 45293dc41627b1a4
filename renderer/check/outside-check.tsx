import { useState, type ReactElement } from 'react';
import { commandInWords } from '../../app/contract/fragment-wording.ts';
import type { Check } from '../../app/contract/fragment.ts';
import { ask } from '../client/ask.ts';
import { useAction, useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { say, sayProblem } from '../kit/messages.tsx';
import { Problem } from '../kit/page.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import { moment } from '../kit/wording.ts';
import './check.css';

/** The way from a card to the user's own agent. Most users have none, and get only the key. */
export function OutsideCheck({ id }: { readonly id: number | string }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  useShortcuts({ v: () => setOpen(true) });
  const hasCommand = Boolean(useQuery('settings').data?.checkCommand);
  return (
    <>
      {hasCommand && (
        <Button look="quiet" shortcut="V" onClick={() => setOpen(true)}>
          Outside check
        </Button>
      )}
      {isOpen && (
        <Dialog title="An outside check" closeKey="v" onClose={() => setOpen(false)}>
          <Request id={id} onAnswered={() => setOpen(false)} />
        </Dialog>
      )}
    </>
  );
}

/** Its sources are text and no links, since nothing vouches for where they lead. */
export function CheckAnswer({
  check: { program, atMs, verdict, sources },
}: {
  readonly check: Check;
}): ReactElement {
  return (
    <section className="check" aria-label="The outside check">
      <p className="hint">
        <span className="label by-model">Unverified</span> What <bdi>{program}</bdi> said {moment(atMs)}
      </p>
      <p className="check-verdict" dir="auto">
        {verdict}
      </p>
      <ul className="path">
        {sources.map((source, at) => (
          <li key={at} dir="auto">
            {source}
          </li>
        ))}
      </ul>
    </section>
  );
}

function Request({
  id,
  onAnswered,
}: {
  readonly id: number | string;
  readonly onAnswered: () => void;
}): ReactElement {
  const { data: preview, error: refusal } = useQuery('previewCheck', { id });
  const { run, busy, error } = useAction();
  const copy =
    preview && (() => void ask('copyText', { text: preview.prompt }).then(() => say('Copied.'), sayProblem));
  const send =
    preview?.command && preview.left > 0 && !busy
      ? () =>
          run(() =>
            ask('runCheck', { id, prompt: preview.prompt, command: preview.command }).then(onAnswered),
          )
      : undefined;
  useShortcuts({ c: copy, enter: send });

  if (!preview)
    return refusal === null ? <p className="soft">Reading the notes…</p> : <Problem message={refusal} />;
  return (
    <>
      <pre className="check-prompt" role="group" aria-label="The prompt" tabIndex={0} data-autofocus>
        {preview.prompt}
      </pre>
      {preview.command ? (
        <p className="hint anywhere" role="status">
          {busy ? 'Waiting for' : 'Run sends all of this to'} <code>{commandInWords(preview.command)}</code>,
          for at most {preview.seconds} seconds. {!busy && `Checks left today: ${preview.left}.`}
        </p>
      ) : (
        <p className="hint">
          Paste this to your own agent. In the settings you can name a command to run it with.
        </p>
      )}
      <Problem message={error} />
      <div className="row end">
        <Button look={preview.command ? undefined : 'primary'} shortcut="C" onClick={copy}>
          Copy
        </Button>
        {busy && <Button onClick={() => void ask('stopCheck').catch(sayProblem)}>Stop</Button>}
        {preview.command && !busy && (
          <Button look="primary" shortcut="Enter" disabled={!send} onClick={send}>
            Run
          </Button>
        )}
      </div>
    </>
  );
}

export function ItemCheckAnswer({ id }: { readonly id: string }): ReactElement | null {
  const { data: check } = useQuery('itemCheck', { id });
  return check ? <CheckAnswer check={check} /> : null;
}
