/** Claude Code keeps a project's memory in a folder named after the project's path, with a dash for every sign. */
const PROJECT_MEMORY =
  /^(.*?)(?:[\\/]\.claude[^\\/]*)?[\\/]projects[\\/]((?:[A-Za-z]-)?-[^\\/]*)[\\/]memory$/;
const REPOSITORY_MEMORY = /([^\\/]+)[\\/]\.claude[\\/](?:projects[\\/]([^\\/]+)[\\/])?memory$/;
const USUAL_HOME = /^(?:[A-Za-z]-)?-(?:Users|home)-[^-]+(?:-|$)|^(?:[A-Za-z]-)?-/;

/** The project whose Claude Code memory a folder is, by the project's path from the home folder. */
export function projectName(folder: string): string | undefined {
  const [, home, project] = PROJECT_MEMORY.exec(folder) ?? [];
  if (home === undefined || project === undefined) {
    const [, repository, named] = REPOSITORY_MEMORY.exec(folder) ?? [];
    return named ?? repository;
  }
  const inHome = `${home.replace(/[^a-z\d]/gi, '-')}-`;
  const isInHome = `${project}-`.toLowerCase().startsWith(inHome.toLowerCase());
  return (isInHome ? project.slice(inHome.length) : project.replace(USUAL_HOME, '')) || 'home';
}

function ending(path: string, parts: number): string {
  return path.split(/[\\/]/).filter(Boolean).slice(-parts).join('/') || path;
}

/** What to call a folder: by its project, or by its own name. */
export function folderName(folder: string): string {
  return projectName(folder) ?? ending(folder, 1);
}

/** The same for several folders. Those that would share a name get as much of their path as tells them apart. */
export function folderNames(folders: readonly string[]): Map<string, string> {
  const names = new Map<string, string>();
  for (const [name, alike] of Map.groupBy(new Set(folders), folderName)) {
    for (const path of alike) {
      const isShared = (parts: number): boolean =>
        alike.some((other) => other !== path && ending(other, parts) === ending(path, parts));
      let parts = 2;
      while (parts < path.length && isShared(parts)) parts++;
      names.set(path, alike.length === 1 ? name : ending(path, parts));
    }
  }
  return names;
}

/** A note's path, after the name of its project if it has one. */
export function placeOf({ folder, path }: { readonly folder: string; readonly path: string }): string {
  const project = projectName(folder);
  return project === undefined ? path : `${project}: ${path}`;
}

/** Where replaced memories go. Lull reads no hidden folder. Agents may, so the files in it end in `.txt`. */
export const ARCHIVE = '.archive/';
