import type { ReactElement } from 'react';
import type { FolderStatus } from '../../app/contract/status.ts';
import { ask } from '../client/ask.ts';
import { useAction } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { say } from '../kit/messages.tsx';
import { Problem, Section } from '../kit/page.tsx';
import { baseName } from '../kit/wording.ts';
import { addFolder, ChooseFolder, FoundFolders } from './add-folder.tsx';
import { FolderSummary } from './folder-summary.tsx';

export function Folders({ folders }: { readonly folders: readonly FolderStatus[] }): ReactElement {
  const { run, error } = useAction();
  const add = (path: string): void => run(() => addFolder(path));
  const remove = async (path: string): Promise<void> => {
    await ask('removeFolder', { path });
    say(`Lull no longer reads ${baseName(path)}. Its notes and your verdicts are kept.`);
  };

  return (
    <Section title="Folders" lead={folders.length === 0 && 'Lull has no notes to dream over yet.'}>
      {folders.length > 0 && (
        <ul className="rows">
          {folders.map((folder) => (
            <li key={folder.path}>
              <FolderSummary folder={folder} />
              <Button
                look="quiet"
                aria-label={`Remove ${baseName(folder.path)}`}
                onClick={() => run(() => remove(folder.path))}
              >
                Remove
              </Button>
            </li>
          ))}
        </ul>
      )}
      <FoundFolders chosen={folders.map(({ path }) => path)} onChoose={add} />
      <ChooseFolder onChoose={add}>Add a folder…</ChooseFolder>
      <Problem message={error} />
    </Section>
  );
}
