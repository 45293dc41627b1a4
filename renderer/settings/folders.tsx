import type { ReactElement } from 'react';
import { folderName } from '../../app/contract/folder-names.ts';
import type { FolderStatus } from '../../app/contract/status.ts';
import { ask } from '../client/ask.ts';
import { useAction, useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Toggle } from '../kit/fields.tsx';
import { say } from '../kit/messages.tsx';
import { Problem, Section } from '../kit/page.tsx';
import { addFolder, ChooseFolder, FoundFolders } from './add-folder.tsx';
import { FolderSummary } from './folder-summary.tsx';
import { ProjectsSummary } from './projects.tsx';

export function Folders({ folders }: { readonly folders: readonly FolderStatus[] }): ReactElement {
  const { run, error } = useAction();
  const groups = useQuery('projects').data ?? [];
  const joined = useQuery('joinedFolders').data ?? [];
  const grouped = groups.flatMap(({ projects }) => projects.map(({ folder }) => folder));
  const rows = [
    ...groups.map((group) => ({
      path: group.path,
      name: 'Claude Code’s projects',
      summary: <ProjectsSummary {...group} folders={folders} />,
    })),
    ...folders
      .filter(({ path }) => !grouped.includes(path))
      .map((folder) => ({
        path: folder.path,
        name: folderName(folder.path),
        summary: (
          <FolderSummary folder={folder}>
            {folders.length > 1 && folder.lastRead?.dialect !== 'claude-memory' && (
              <Toggle
                label="Join with other folders"
                hint="Its notes may meet those of other joined folders, and Claude Code’s memories."
                value={joined.includes(folder.path)}
                save={(isJoined) => ask('joinFolder', { path: folder.path, isJoined })}
              />
            )}
          </FolderSummary>
        ),
      })),
  ];
  const add = (path: string): void => run(() => addFolder(path));
  const remove = async (path: string, name: string): Promise<void> => {
    await ask('removeFolder', { path });
    say(`Lull no longer reads ${name}. The notes and your verdicts are kept.`);
  };

  return (
    <Section title="Folders" lead={folders.length === 0 && 'Lull has no notes to dream over yet.'}>
      {rows.length > 0 && (
        <ul className="rows">
          {rows.map(({ path, name, summary }) => (
            <li key={path}>
              {summary}
              <Button
                look="quiet"
                aria-label={`Remove ${name}`}
                onClick={() => run(() => remove(path, name))}
              >
                Remove
              </Button>
            </li>
          ))}
        </ul>
      )}
      <FoundFolders chosen={rows.map(({ path }) => path)} onChoose={add} />
      <ChooseFolder onChoose={add}>Add a folder…</ChooseFolder>
      <Problem message={error} />
    </Section>
  );
}
