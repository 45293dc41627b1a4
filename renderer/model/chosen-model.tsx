import { useState, type ReactElement } from 'react';
import type { FileModel, ServerModel } from '../../app/contract/settings.ts';
import { ask, changeSettings } from '../client/ask.ts';
import { useAction, useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { TextField } from '../kit/fields.tsx';
import { Problem } from '../kit/page.tsx';
import { baseName } from '../kit/wording.ts';
import { ConsentDialog } from './consent.tsx';
import { ServerDialog } from './server-dialog.tsx';

interface ChosenModelProps {
  readonly model: ServerModel | FileModel;
  readonly name: string | null;
  /** A host that is known to lack consent without asking the server. */
  readonly hostLackingConsent: string | null;
}

export function ChosenModel({ model, name, hostLackingConsent }: ChosenModelProps): ReactElement {
  const { run, busy, error } = useAction();
  const [answers, setAnswers] = useState(false);
  const [consentHost, setConsentHost] = useState<string | null>(null);
  const [editing, setEditing] = useState(false);

  async function check(): Promise<void> {
    setAnswers(false);
    const result = await ask('checkModel');
    setConsentHost(result.hostLackingConsent);
    setAnswers(result.hostLackingConsent === null);
  }

  return (
    <>
      <p>
        <strong>{name}</strong> <span className="soft">{whereabouts(model)}</span>
      </p>
      {hostLackingConsent !== null && (
        <p>
          Nothing is sent to {hostLackingConsent} until you agree.{' '}
          <Button look="link" onClick={() => setConsentHost(hostLackingConsent)}>
            Give consent…
          </Button>
        </p>
      )}
      <div className="row">
        <Button disabled={busy} onClick={() => run(check)}>
          Try it
        </Button>
        {'url' in model ? (
          <Button onClick={() => setEditing(true)}>Change…</Button>
        ) : (
          <Button onClick={() => run(() => chooseEmbeddingFile(model))}>Choose an embedding file…</Button>
        )}
        <Button look="quiet" onClick={() => run(() => changeSettings({ model: null }))}>
          Stop using it
        </Button>
        <span role="status">{answers && 'The model answers.'}</span>
      </div>
      <Problem message={error} />
      {'url' in model && <KeyField />}
      {'url' in model && editing && <ServerDialog server={model} onClose={() => setEditing(false)} />}
      {consentHost !== null && <ConsentDialog host={consentHost} onClose={() => setConsentHost(null)} />}
    </>
  );
}

function whereabouts(model: ServerModel | FileModel): string {
  if ('url' in model) return `at ${model.url}`;
  return model.embeddingFile ? `on this computer, with ${baseName(model.embeddingFile)}` : 'on this computer';
}

async function chooseEmbeddingFile(model: FileModel): Promise<void> {
  const embeddingFile = await ask('chooseModelFile', { title: 'Choose an embedding model' });
  if (embeddingFile !== null) await changeSettings({ model: { ...model, embeddingFile } });
}

function KeyField(): ReactElement {
  const { data: source } = useQuery('modelKeySource');
  const { run, error } = useAction();
  if (source === 'keychain') {
    return (
      <>
        <p>
          Its key is in your keychain.{' '}
          <Button look="link" onClick={() => run(() => ask('setModelKey', { key: null }))}>
            Remove the key
          </Button>
        </p>
        <Problem message={error} />
      </>
    );
  }
  return (
    <TextField
      label="Key"
      hint={
        source === 'environment'
          ? 'Now taken from LULL_MODEL_KEY.'
          : 'Only if the server asks for one. Your keychain keeps it.'
      }
      value=""
      input={{ type: 'password', autoComplete: 'off' }}
      save={(key) => ask('setModelKey', { key })}
    />
  );
}
