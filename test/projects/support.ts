import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/scratch.ts';

export const memoryFile = (name: string, text: string, type = 'feedback') =>
  `---\nname: ${name}\ndescription: ${name}\ntype: ${type}\n---\n\n${text}\n`;

/** Claude Code's projects in a home folder of their own. Each gets an index of its files. */
export function claudeProjects(projects: Record<string, Record<string, string>>) {
  const home = scratchFolder();
  const root = join(home, '.claude', 'projects');
  const memoryOf = (project: string) => join(root, `-home-ann-${project}`, 'memory');
  function add(project: string, files: Record<string, string>) {
    mkdirSync(memoryOf(project), { recursive: true });
    const index = Object.keys(files).map((file) => `- [${file.replace('.md', '')}](${file}) — a memory\n`);
    for (const [file, text] of Object.entries({ 'MEMORY.md': index.join(''), ...files }))
      writeFileSync(join(memoryOf(project), file), text);
  }
  for (const [project, files] of Object.entries(projects)) add(project, files);
  return { home, root, memoryOf, add };
}
