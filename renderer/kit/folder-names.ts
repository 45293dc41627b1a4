/** Claude Code keeps a project's memory in a folder named after the project's path, with dashes for slashes. */
const CLAUDE_MEMORY = /[\\/]projects[\\/]([^\\/]*-[^\\/]*)[\\/]memory$/;
const IN_HOME = /^(?:[A-Za-z]-)?-(?:Users|home)-[^-]+-|^-/;

/** A short name for each of several folders that tells it from the others: its project's, or the end of its path. */
export function folderNames(paths: readonly string[]): Map<string, string> {
  const ending = (path: string, parts: number): string => path.split(/[\\/]/).slice(-parts).join('/');
  return new Map(
    paths.map((path) => {
      const project = CLAUDE_MEMORY.exec(path)?.[1];
      if (project !== undefined) return [path, project.replace(IN_HOME, '')];
      const isShared = (parts: number): boolean =>
        paths.some((other) => other !== path && ending(other, parts) === ending(path, parts));
      let parts = 1;
      while (parts < path.length && isShared(parts)) parts++;
      return [path, ending(path, parts)];
    }),
  );
}
