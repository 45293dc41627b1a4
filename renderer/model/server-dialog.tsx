import { useId, useState, type ComponentProps, type ReactElement } from 'react';
import type { FoundServer } from '../../app/contract/calls/model.ts';
import type { ServerModel } from '../../app/contract/settings.ts';
import { ask, changeSettings } from '../client/ask.ts';
import { useAction } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Dialog } from '../kit/dialog.tsx';
import { Problem } from '../kit/page.tsx';
import './server-dialog.css';

interface ServerDialogProps {
  readonly server?: ServerModel;
  readonly onClose: () => void;
}

export function ServerDialog({ server, onClose }: ServerDialogProps): ReactElement {
  const { run, busy, error } = useAction();
  const [url, setUrl] = useState(server?.url ?? '');
  const [name, setName] = useState(server?.name ?? '');
  const [embeddingName, setEmbeddingName] = useState(server?.embeddingName ?? '');
  const [found, setFound] = useState<readonly FoundServer[] | null>(null);

  async function save(): Promise<void> {
    await changeSettings({ model: { url, name, ...(embeddingName.trim() && { embeddingName }) } });
    onClose();
  }

  function pick(foundUrl: string, foundName: string): void {
    setUrl(foundUrl);
    setName(foundName);
  }

  return (
    <Dialog title="Use a server" onClose={onClose}>
      <p className="soft">Ollama, LM Studio, llama.cpp, vLLM, or another with the OpenAI-compatible API.</p>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          run(save);
        }}
      >
        <Entry
          label="Address"
          value={url}
          set={setUrl}
          placeholder="http://127.0.0.1:11434/v1"
          required
          data-autofocus
        />
        <Entry label="Model name" value={name} set={setName} required />
        <Entry label="Embedding model (optional)" value={embeddingName} set={setEmbeddingName} />
        {found && <Found servers={found} pick={pick} />}
        <Problem message={error} />
        <div className="row end">
          <Button disabled={busy} onClick={() => run(() => ask('findServers').then(setFound))}>
            Look on this computer
          </Button>
          <Button look="primary" type="submit" disabled={busy}>
            Use this server
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

interface EntryProps extends ComponentProps<'input'> {
  readonly label: string;
  readonly set: (value: string) => void;
}

function Entry({ label, set, ...input }: EntryProps): ReactElement {
  const id = useId();
  return (
    <div className="server-entry">
      <label htmlFor={id}>{label}</label>
      <input id={id} type="text" {...input} onChange={({ target }) => set(target.value)} />
    </div>
  );
}

interface FoundProps {
  readonly servers: readonly FoundServer[];
  readonly pick: (url: string, name: string) => void;
}

function Found({ servers, pick }: FoundProps): ReactElement {
  const models = servers.flatMap(({ names, ...server }) => names.map((name) => ({ ...server, name })));
  if (models.length === 0) return <p role="status">No server with a model answers on the usual ports.</p>;
  return (
    <ul className="rows">
      {models.map(({ kind, url, name }) => (
        <li key={`${url} ${name}`}>
          <span>
            {name} <span className="soft">in {kind}</span>
          </span>
          <Button aria-label={`Choose ${name}`} onClick={() => pick(url, name)}>
            Choose
          </Button>
        </li>
      ))}
    </ul>
  );
}
