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
