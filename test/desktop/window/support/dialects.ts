import type { Dialect } from '../../../../app/contract/graph.ts';

interface DialectCase {
  files: Record<string, string>;
  /** The two notes of the pair. The link is written in the first. */
  notes: [string, string];
  line: string;
}

const NOTION_IDS = ['0123456789abcdef0123456789abcdef', 'fedcba9876543210fedcba9876543210'];
const typed = (name: string) => `---\nname: ${name}\ntype: project\n---\nThe ${name} runs late.\n`;
const entity = (title: string) =>
  `---\ntitle: ${title}\ntype: note\npermalink: ${title.toLowerCase()}\n---\n- [fact] It runs late.\n`;

/** For each dialect, a folder with something awkward in it, and the line that links its pair. */
export const DIALECTS: Record<Dialect, DialectCase> = {
  obsidian: {
    files: {
      '.obsidian/app.json': '{}',
      'Stove.md': '\ufeffIt runs late.\r\n\r\nNo line end here',
      'Sea/Tides.md': 'They run late.\n',
      'Songs/Tides.md': 'A namesake.\n',
    },
    notes: ['Stove.md', 'Sea/Tides.md'],
    line: 'See also [[Sea/Tides|Tides]]',
  },
  logseq: {
    files: {
      'logseq/config.edn': '{:file/name-format :triple-lowbar}',
      'pages/Stove.md': '- It runs late.\n\t- By an hour',
      'pages/Sea___Tides.md': '- They run late.\n',
    },
    notes: ['pages/Stove.md', 'pages/Sea___Tides.md'],
    line: '- See also [[Sea/Tides]]',
  },
  dendron: {
    files: {
      'dendron.yml': 'version: 5\n',
      'home.stove.md': '---\nid: a\ntitle: Stove\n---\nIt runs late.\n',
      'sea.tides.md': '---\nid: b\ntitle: Spring tides\n---\nThey run late.\n',
    },
    notes: ['home.stove.md', 'sea.tides.md'],
    line: 'See also [[Spring tides|sea.tides]]',
  },
  foam: {
    files: {
      '.vscode/foam.json': '{}',
      'stove.md': '# Stove\n\nIt runs late.\n',
      'sea/tides.md': '# Tides\n\nThey run late.\n',
    },
    notes: ['stove.md', 'sea/tides.md'],
    line: 'See also [[tides]]',
  },
  zettelkasten: {
    files: {
      '202401010900 Stove.md': 'It runs late. [[202401030900]]\n',
      '202401020900 Tides.md': 'They run late.\n',
      '202401030900 Coal.md': 'It is dear.\n',
    },
    notes: ['202401010900 Stove.md', '202401020900 Tides.md'],
    line: 'See also [[202401020900]] Tides',
  },
  notion: {
    files: {
      [`Stove ${NOTION_IDS[0]}.md`]: '# Stove\n\nIt runs late.\n',
      [`Tides ${NOTION_IDS[1]}.md`]: '# Tides\n\nThey run late.\n',
    },
    notes: [`Stove ${NOTION_IDS[0]}.md`, `Tides ${NOTION_IDS[1]}.md`],
    line: `See also [Tides](Tides%20${NOTION_IDS[1]}.md)`,
  },
  'claude-memory': {
    files: {
      'MEMORY.md': '- [build](build.md)\n- [deploy](deploy.md)\n',
      'build.md': typed('build'),
      'deploy.md': typed('deploy'),
    },
    notes: ['build.md', 'deploy.md'],
    line: 'See also [deploy](deploy.md)',
  },
  openclaw: {
    files: {
      'SOUL.md': 'Be brief.\n',
      'MEMORY.md': 'Little so far.\n',
      'memory/build.md': '# Build\n\nIt runs late.\n',
      'memory/deploy.md': '# Deploy\n\nIt runs late too.\n',
    },
    notes: ['memory/build.md', 'memory/deploy.md'],
    line: 'See also [Deploy](deploy.md)',
  },
  'basic-memory': {
    files: { 'stove.md': entity('Stove'), 'tides.md': entity('Tides') },
    notes: ['stove.md', 'tides.md'],
    line: '- relates_to [[Tides]]',
  },
  markdown: {
    files: {
      'stove.md': '# Stove\n\nIt runs late.\n',
      'tides (2).md': '# Tides [draft]\n\nThey run late.\n',
    },
    notes: ['stove.md', 'tides (2).md'],
    line: 'See also [Tides \\[draft\\]](tides%20%282%29.md)',
  },
};
