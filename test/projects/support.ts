import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '../../app/home/paths.ts';
import { contentsOf, scratchFolder } from '../support/scratch.ts';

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

export const FIX =
  'When the webhook signature check fails behind the ingress proxy, verify against the raw request body: the JSON middleware parses the payload and reorders its keys, so the digest differs.';
const PROBLEM =
  'Refunds are stuck since Tuesday. Every webhook is rejected for a bad signature although the secret is right. It began when a JSON middleware was put before the handler, and the digest of the payload never matches now.';

/** `shop` has a problem that `ledger` has solved. The sample notes stand in for all else that they remember. */
export function problemAndFix() {
  const sample = Object.entries(contentsOf(packageFile('build/sample-notes')))
    .filter(([path]) => path.endsWith('.md'))
    .map(([, text], at) => [
      `note_${at}.md`,
      Buffer.from(text, 'latin1')
        .toString()
        .replace(/\[\[|\]\]/g, ''),
    ]);
  return claudeProjects({
    shop: { 'project_refunds.md': memoryFile('Stuck refunds', PROBLEM, 'project') },
    ledger: {
      ...Object.fromEntries(sample),
      'feedback_raw_body.md': memoryFile('Sign the raw body', `${FIX}\n\nSee [[note_1|the other note]].`),
    },
  });
}
