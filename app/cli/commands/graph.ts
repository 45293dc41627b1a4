import { extname } from 'node:path';
import type { Command } from 'commander';
import type { OpenFolder } from '../../actions/read/open-folder.ts';
import { folderName, projectName } from '../../contract/folder-names.ts';
import type { Skipped } from '../../contract/graph.ts';
import { NOT_MARKDOWN } from '../../notes/files/not-memory.ts';
import { reportingCommand, run, type Report } from '../run.ts';
import { bold, dim, plain } from '../terminal.ts';

/** Such as ` (not Markdown: 529 .org, 2 .txt)`. */
function otherFormats(skipped: readonly Skipped[]): string {
  const others = skipped.filter(({ reason }) => reason === NOT_MARKDOWN);
  const formats = Map.groupBy(others, ({ path }) => extname(path).toLowerCase());
  const counts = Array.from(formats, ([extension, files]) => `${files.length} ${extension}`);
  return counts.length === 0 ? '' : ` (not Markdown: ${counts.join(', ')})`;
}

function summary({ root, corpus: { graph } }: OpenFolder): string {
  const counts = `${graph.notes.length} notes, ${graph.links.length} links, ${graph.skipped.length} skipped`;
  const skipped = graph.skipped.map(({ path, reason }) => `  ${plain(path)} ${dim(reason)}`);
  return [
    `${bold(projectName(root) ?? root)} (${graph.dialect}): ${counts}${otherFormats(graph.skipped)}`,
    ...skipped,
  ].join('\n');
}

function graphReport(folders: readonly OpenFolder[]): Report {
  // With several folders, a path alone does not say which note is meant.
  const graphs = folders.map(({ root, corpus }) => ({
    ...corpus.graph,
    folder: folders.length > 1 ? root : undefined,
  }));
  return {
    json: {
      folders: folders.map(({ root, corpus }) => ({
        path: root,
        name: folderName(root),
        dialect: corpus.graph.dialect,
      })),
      notes: graphs.flatMap(({ notes, folder }) => notes.map(({ path, title }) => ({ path, title, folder }))),
      links: graphs.flatMap(({ notes, links, folder }) =>
        links.map(({ from, to }) => ({ from: notes[from]?.path, to: notes[to]?.path, folder })),
      ),
      skipped: graphs.flatMap(({ skipped, folder }) => skipped.map((entry) => ({ ...entry, folder }))),
    },
    text: () => folders.map(summary).join('\n'),
  };
}

export function graphCommand(program: Command): void {
  reportingCommand(program, 'graph', 'show the notes and links that Lull reads, and what it skips').action(
    (_, command: Command) =>
      run(command, async (context, work) => {
        const { refuse, withFolders } = await import('../../actions/read/folders.ts');
        const { writeDreamLogs } = await import('../../actions/output/dream-log.ts');
        const report = await withFolders(context, work, (folders, problems) =>
          folders.some(({ corpus: { graph } }) => graph.notes.length + graph.skipped.length > 0)
            ? graphReport(folders)
            : refuse(problems),
        );
        await writeDreamLogs(context, work);
        return report;
      }),
  );
}
