import type { ReactElement } from 'react';
import type { Input } from '../../app/contract/ipc.ts';
import { ask } from '../client/ask.ts';
import { Button } from '../kit/button.tsx';
import { say, sayProblem } from '../kit/messages.tsx';

export function ExportButtons(): ReactElement {
  const save = (format: Input<'saveExport'>['format']): void => {
    ask('saveExport', { format }).then((file) => file !== null && say(`Saved as ${file}`), sayProblem);
  };
  return (
    <div className="row">
      <Button onClick={() => save('markdown')}>Export Markdown…</Button>
      <Button onClick={() => save('json')}>Export JSON…</Button>
    </div>
  );
}
