import type { ReactElement } from 'react';
import { ask, changeSettings } from '../client/ask.ts';
import { useAction } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Problem } from '../kit/page.tsx';

export function Conversations({ folders }: { readonly folders: readonly string[] }): ReactElement {
  const { run, error } = useAction();

  async function add(): Promise<void> {
    const folder = await ask('chooseFolder', { title: 'Choose a folder of Claude Code conversations' });
    if (folder !== null) await changeSettings({ conversations: [...new Set([...folders, folder])] });
  }

  const remove = (folder: string): Promise<unknown> =>
    changeSettings({ conversations: folders.filter((other) => other !== folder) });

  return (
    <>
      <ul className="rows">
        <li>
          <div>
            Dream from agent conversations too
            <p className="hint">
              Claude Code keeps them in ~/.claude/projects. Only what you and it said is read.
            </p>
          </div>
          <Button onClick={() => run(add)}>Add conversations…</Button>
        </li>
        {folders.map((folder) => (
          <li key={folder}>
            <span className="path">{folder}</span>
            <Button aria-label={`Remove ${folder}`} onClick={() => run(() => remove(folder))}>
              Remove
            </Button>
          </li>
        ))}
      </ul>
      <Problem message={error} />
    </>
  );
}
