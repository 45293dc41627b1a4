import { useState, type ReactElement } from 'react';
import type { ModelStatus } from '../../app/contract/calls/model.ts';
import { formatBytes } from '../../app/contract/sizes.ts';
import { ask, changeSettings } from '../client/ask.ts';
import { useAction } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Problem } from '../kit/page.tsx';
import { ServerDialog } from './server-dialog.tsx';

async function chooseFile(): Promise<void> {
  const file = await ask('chooseModelFile', { title: 'Choose an instruction model' });
  if (file !== null) await changeSettings({ model: { file } });
}

function downloadLabel({ aboutBytes, bytesHere }: ModelStatus['offer']): string {
  if (bytesHere === 0) return `Download (${formatBytes(aboutBytes)})`;
  if (bytesHere >= aboutBytes) return 'Use the downloaded model';
  return `Go on downloading (${formatBytes(aboutBytes - bytesHere)} left)`;
}

export function ChooseModel({ offer }: { readonly offer: ModelStatus['offer'] }): ReactElement {
  const { run, busy, error } = useAction();
  const [choosingServer, setChoosingServer] = useState(false);
  return (
    <>
      <div className="row">
        <Button look="primary" disabled={busy} onClick={() => run(() => ask('downloadModels'))}>
          {downloadLabel(offer)}
        </Button>
        <Button disabled={busy} onClick={() => run(chooseFile)}>
          Choose a GGUF file…
        </Button>
        <Button disabled={busy} onClick={() => setChoosingServer(true)}>
          Use a server…
        </Button>
      </div>
      <p className="hint">
        The download is {offer.names.join(' and ')}, from huggingface.co. It runs on this computer.
      </p>
      <Problem message={error} />
      {choosingServer && <ServerDialog onClose={() => setChoosingServer(false)} />}
    </>
  );
}
