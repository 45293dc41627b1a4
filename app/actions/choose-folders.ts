import type { Projects } from '../contract/calls/review.ts';
import { folderNames } from '../contract/folder-names.ts';
import type { Input } from '../contract/ipc.ts';
import { chosenFolders, isProjectsFolder, namesProject, projectMemoriesIn } from '../home/chosen-folders.ts';
import { resolveFolder } from '../home/paths.ts';
import { changeSettings } from '../home/settings-file.ts';
import type { Context } from './context.ts';

/** Each choice of all Claude Code's projects in the settings, with the projects that it stands for now. */
export function listProjects({ settings }: Context): Projects[] {
  const chosen = chosenFolders(settings);
  return settings.notes.filter(isProjectsFolder).map((given) => {
    const path = resolveFolder(given);
    const memories = [...folderNames(projectMemoriesIn(path))];
    return {
      path,
      projects: memories.map(([folder, name]) => ({ folder, name, isRead: chosen.includes(folder) })),
    };
  });
}

/** Takes a folder out of the settings. One of Claude Code's projects is left out while the rest stay. */
export function removeFolder({ home, settings }: Context, { path }: { readonly path: string }): void {
  const gone = [path, ...(isProjectsFolder(path) ? projectMemoriesIn(path) : [])];
  const notes = settings.notes.filter((given) => !gone.includes(resolveFolder(given)));
  const isStillChosen = chosenFolders({ ...settings, notes }).includes(path);
  changeSettings(home.settingsFile, {
    notes,
    ...(isStillChosen && { excludeProjects: [...settings.excludeProjects, path] }),
  });
}

export function includeProject({ home, settings }: Context, { path }: { readonly path: string }): void {
  changeSettings(home.settingsFile, {
    excludeProjects: settings.excludeProjects.filter((entry) => !namesProject(entry, path)),
  });
}

export function joinFolder({ home, settings }: Context, { path, isJoined }: Input<'joinFolder'>): void {
  const others = settings.joinFolders.filter((given) => resolveFolder(given) !== path);
  changeSettings(home.settingsFile, { joinFolders: isJoined ? [...others, path] : others });
}
