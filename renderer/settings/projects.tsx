import type { ReactElement } from 'react';
import type { Projects } from '../../app/contract/calls/review.ts';
import type { FolderStatus } from '../../app/contract/status.ts';
import { ask } from '../client/ask.ts';
import { Toggle } from '../kit/fields.tsx';
import { count } from '../kit/wording.ts';

interface ProjectsSummaryProps extends Projects {
  readonly folders: readonly FolderStatus[];
}

/** All of Claude Code's projects as one choice, with a switch for each. */
export function ProjectsSummary({ path, projects, folders }: ProjectsSummaryProps): ReactElement {
  const read = projects.filter(({ isRead }) => isRead).length;
  const leftOut = read < projects.length ? `, and ${projects.length - read} left out` : '';
  const hintFor = (folder: string): string | undefined => {
    const { problem, lastRead } = folders.find((each) => each.path === folder) ?? {};
    return problem ?? (lastRead ? count(lastRead.notes, 'note') : undefined);
  };
  return (
    <div className="folder-summary">
      <span className="folder-name">All Claude Code projects</span>
      <p className="path">{path}</p>
      <details>
        <summary className="hint">
          {count(read, 'project')}
          {leftOut}. New ones join by themselves.
        </summary>
        {projects.map(({ folder, name, isRead }) => (
          <Toggle
            key={folder}
            label={name}
            hint={hintFor(folder)}
            value={isRead}
            save={(isWanted) => ask(isWanted ? 'includeProject' : 'removeFolder', { path: folder })}
          />
        ))}
      </details>
    </div>
  );
}
