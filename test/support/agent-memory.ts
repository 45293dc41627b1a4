import { join } from 'node:path';
import { scratchFolder } from './scratch.ts';

/** A topic file as Claude Code writes one. */
export function memory(name: string, description: string, body: string): string {
  return `---\nname: ${name}\ndescription: ${description}\ntype: feedback\n---\n\n${body}\n`;
}

const RELEASE =
  'Tag a release only after the changelog is merged, since the publishing workflow reads the tag and copies that section into the announcement.';

/** One pair of twins, with links to each from the index and from another memory. */
export const TWIN_MEMORIES = {
  'MEMORY.md':
    '# Memory\n\n- [Releases](release.md) — when to tag\n- [Tagging](tagging.md) — after the changelog\n- [Deploys](deploys.md) — never on Fridays\n',
  'release.md': memory('Releases', 'When to tag', RELEASE),
  'tagging.md': memory('Tagging', 'When to tag', `${RELEASE}\n\nSign it.`),
  'deploys.md': memory(
    'Deploys',
    'Never on Fridays',
    'Nobody watches at weekends. See [how we tag](tagging.md), [[tagging]] and `tagging.md`.',
  ),
};

const LESSON = 'Never add a co-author line to commit messages.';

/** Claude Code's folder, with three projects that between them have one item of each type. */
export function troubledProjects() {
  const projects = {
    shop: {
      'MEMORY.md':
        '- [Package manager](pnpm.md) — which one\n- [Installing](npm.md) — how\n- [Commits](commits.md) — trailers\n',
      'pnpm.md': memory('Package manager', 'Which one', 'Always use pnpm to install packages, never npm.'),
      'npm.md': memory('Installing', 'How', 'Do not use pnpm to install packages.'),
      'commits.md': memory('Commits', 'Trailers', LESSON),
    },
    blog: {
      ...TWIN_MEMORIES,
      'MEMORY.md': `${TWIN_MEMORIES['MEMORY.md']}- [Commits](commits.md) — trailers\n- [Fonts](fonts.md) — serif only\n`,
      'commits.md': memory('Commits', 'Trailers', LESSON),
      'images.md': memory('Images', 'Served as WebP', 'Photographs are converted at build time.'),
    },
    game: {
      'MEMORY.md': `- [Commits](commits.md) — trailers\n${'- To do\n'.repeat(205)}- The last\n`,
      'commits.md': memory('Commits', 'Trailers', LESSON),
    },
  };
  const memoryOf = (project: string) => `.claude/projects/-work-${project}/memory`;
  const home = scratchFolder(
    Object.fromEntries(
      Object.entries(projects).flatMap(([project, files]) =>
        Object.entries(files).map(([path, text]) => [`${memoryOf(project)}/${path}`, text]),
      ),
    ),
  );
  const [shop, blog, game] = Object.keys(projects).map((project) => join(home, memoryOf(project)));
  return { home, claude: join(home, '.claude'), shop, blog, game, folders: [shop, blog, game] };
}
