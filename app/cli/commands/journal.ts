import type { Command } from 'commander';
import { LullError } from '../../contract/errors.ts';
import { describeForgetting } from '../../contract/forget.ts';
import { resetTaste, tasteReport } from '../../journal/review/verdicts.ts';
import { reportingCommand, run, withAdHocFolders } from '../run.ts';
import { plain } from '../terminal.ts';

export function exportCommand(program: Command): void {
  reportingCommand(
    program,
    'export',
    'print every fragment with its verdict, and the diary, as Markdown or JSON',
  ).action((_, command: Command) =>
    run(command, async (context, work) => {
      const { exportJson, gatherExport, renderExport } = await import('../../actions/output/export.ts');
      const exported = await gatherExport(withAdHocFolders(context, command), work);
      return { json: exportJson(exported), text: () => renderExport(exported).trimEnd() };
    }),
  );
}

export function tasteCommand(program: Command): void {
  reportingCommand(program, 'taste', 'show how many pairs of each lane you promote')
    .option('--reset', 'unlearn what your verdicts have taught the ranking; the verdicts stay')
    .action(({ reset }: { reset?: boolean }, command: Command) =>
      run(command, ({ journal, now }) => {
        if (reset) resetTaste(journal, now());
        const taste = tasteReport(journal);
        const lanes = taste.lanes.map(
          ({ lane, judged, promoted }) => `${lane}: ${promoted} of ${judged} promoted`,
        );
        return {
          json: taste,
          text: () => [...lanes, `verdicts that the ranking learns from: ${taste.learntFrom}`].join('\n'),
        };
      }),
    );
}

export function forgetCommand(program: Command): void {
  reportingCommand(program, 'forget', 'delete what Lull derived from excluded notes, and old quotes')
    .option('--yes', 'confirm; this cannot be undone')
    .action(({ yes, json }: { yes?: boolean; json?: boolean }, command: Command) =>
      run(command, async (context, work) => {
        const { forget, previewForget } = await import('../../actions/privacy/forget.ts');
        if (!yes) {
          const planned = describeForgetting(await previewForget(context, work)).join('; ');
          throw new LullError(
            `Forgetting would delete ${planned}. It cannot be undone. Add --yes to go ahead.`,
          );
        }
        const print = json ? console.error : console.log;
        const forgotten = await forget(context, work, (planned) =>
          print(['Deleting:', ...describeForgetting(planned).map((line) => `  - ${plain(line)}`)].join('\n')),
        );
        return { json: forgotten, text: () => `Done. Fragments deleted: ${forgotten.fragments}.` };
      }),
    );
}
