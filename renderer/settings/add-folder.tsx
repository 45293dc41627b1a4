import type { ComponentProps, ReactElement } from 'react';
import type { FoundFolder } from '../../app/contract/calls/review.ts';
import type { FolderStatus } from '../../app/contract/status.ts';
import { ask } from '../client/ask.ts';
import { useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { say, sayProblem } from '../kit/messages.tsx';
import { count } from '../kit/wording.ts';

const KIND_NAMES: Record<FoundFolder['kind'], string> = {
  obsidian: 'Obsidian vault',
  'claude-projects': 'and those to come',
  'claude-memory': 'Claude Code memory',
  openclaw: 'OpenClaw workspace',
  'basic-memory': 'Basic Memory',
};

/** Adds a folder, or with null the sample notes, and says what was read once the first dream has ended. */
export async function addFolder(path: string | null): Promise<void> {
  const before = (await ask('status')).folders.map((folder) => folder.path);
  const added = async (): Promise<FolderStatus[]> =>
    (await ask('status')).folders.filter((folder) => !before.includes(folder.path));
  try {
    await ask('addFolder', { path });
  } catch (error) {
    // A folder with nothing to read was most likely a slip, and would otherwise stand as trouble.
    const [folder, another] = await added();
    if (folder?.problem && !another) await ask('removeFolder', { path: folder.path });
    throw error;
  }
  const reads = (await added()).flatMap(({ lastRead }) => lastRead ?? []);
  if (reads.length === 0) return;
  const total = (key: 'notes' | 'links' | 'skipped'): number =>
    reads.reduce((sum, read) => sum + read[key], 0);
  const where = reads.length > 1 ? ` in ${count(reads.length, 'project')}` : '';
  const skipped = total('skipped') === 0 ? '' : `, and skipped ${total('skipped')}, which the settings list`;
  say(`Lull read ${count(total('notes'), 'note')} and ${count(total('links'), 'link')}${where}${skipped}.`);
}

interface ChooseFolderProps extends ComponentProps<typeof Button> {
  /** The title of the system's dialog. */
  readonly purpose?: string;
  readonly onChoose: (path: string) => void;
}

export function ChooseFolder(props: ChooseFolderProps): ReactElement {
  const { purpose = 'Choose a folder of Markdown notes', onChoose, ...button } = props;
  const choose = (): void => {
    ask('chooseFolder', { title: purpose }).then((path) => path !== null && onChoose(path), sayProblem);
  };
  return <Button {...button} onClick={choose} />;
}

interface FoundFoldersProps {
  readonly chosen: readonly string[];
  readonly onChoose: (path: string) => void;
}

/** The vaults and agent memory in their usual places that are not chosen yet. */
export function FoundFolders({ chosen, onChoose }: FoundFoldersProps): ReactElement | null {
  const found = useQuery('findFolders').data?.filter(({ path }) => !chosen.includes(path)) ?? [];
  if (found.length === 0) return null;
  return (
    <div className="found">
      <p className="label">Found on this computer</p>
      <ul className="rows">
        {found.map(({ path, name, kind }) => (
          <li key={path}>
            <div>
              <bdi>{name}</bdi> <em className="hint">{KIND_NAMES[kind]}</em>
              <p className="path">{path}</p>
            </div>
            <Button aria-label={`Use ${name}`} onClick={() => onChoose(path)}>
              Use
            </Button>
          </li>
        ))}
      </ul>
    </div>
  );
}
