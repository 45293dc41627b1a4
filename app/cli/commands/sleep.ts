import type { Command } from 'commander';
import type { SleepReport } from '../../contract/calls/model.ts';
import { LullError } from '../../contract/errors.ts';
import { toJson } from '../../contract/fragment-json.ts';
import { reasonInWords } from '../../contract/sleep.ts';
import { allNarratives, deleteNarrative, hasNarrative, narrativeOf } from '../../journal/sleep/diary.ts';
import { renderCards } from '../cards.ts';
import { dateArgument, reportingCommand, run, withAdHocFolders } from '../run.ts';
import { bold, dim, plain, warn } from '../terminal.ts';

function renderDream(day: string, text: string): string {
  return [
    bold(`The dream of ${day}`),
    ...text.split(/\n+/).map(plain),
    dim('Fiction, written by a model.'),
  ].join('\n');
}

function renderSleep({ steps, day, narrative, fragments, opinions, tokens, seconds }: SleepReport): string {
  const width = Math.max(...steps.map(({ name }) => name.length));
  const lines = steps.map(
    ({ name, status, reason }) =>
      `${name.padEnd(width)}  ${status}${reason ? dim(`: ${reasonInWords(reason)}`) : ''}`,
  );
  return [
    lines.join('\n'),
    day !== null && narrative !== null && renderDream(day, narrative),
    renderCards([...opinions, ...fragments]),
    dim(`${tokens.toLocaleString('en')} tokens in ${Math.round(seconds)} s.`),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function sleepCommand(program: Command): void {
  reportingCommand(program, 'sleep', "run the model's steps now, whatever the power, within the daily budget")
    .option('--today', 'dream the unfinished day, not the last finished one')
    .action(({ today }: { today?: boolean }, command: Command) =>
      run(command, async (context, work) => {
        const { sleep } = await import('../../sleep/night/sleep.ts');
        const report = await sleep(context, { trigger: 'asked', today }, work);
        work.signal.throwIfAborted();
        const fault = report.steps.find(({ isFault }) => isFault);
        const failure = fault ?? report.steps.find(({ status }) => status === 'failed');
        if (failure) warn(`${failure.name} failed. ${failure.reason}`);
        // A night in which the model managed only some steps is a result, and its report says which.
        if (fault || (failure && !report.steps.some(({ status }) => status === 'done'))) process.exitCode = 1;
        const cards = { fragments: report.fragments.map(toJson), opinions: report.opinions.map(toJson) };
        return { json: { ...report, ...cards }, text: () => renderSleep(report) };
      }),
    );
}

export function diaryCommand(program: Command): void {
  reportingCommand(program, 'diary', "show a day's dream, or the latest")
    .option('--date <date>', 'the day that was dreamt', dateArgument)
    .option('--delete', 'delete the dream of --date')
    .action(({ date, delete: deletes }: { date?: string; delete?: boolean }, command: Command) =>
      run(command, async (context, work) => {
        const { journal } = context;
        if (deletes) {
          if (date === undefined) throw new LullError('Say with --date which dream to delete.');
          if (!hasNarrative(journal, date)) throw new LullError(`There is no dream for ${date}.`);
          deleteNarrative(journal, date);
          return { json: { narrative: null }, text: () => `The dream of ${date} is deleted.` };
        }
        const { refresh } = await import('../../actions/read/folders.ts');
        const narrative = await refresh(withAdHocFolders(context, command), work, () =>
          date === undefined ? (allNarratives(journal)[0] ?? null) : narrativeOf(journal, date),
        );
        const none = date === undefined ? 'The diary has no dream yet.' : `There is no dream for ${date}.`;
        return {
          json: { narrative },
          text: () => (narrative ? renderDream(narrative.day, narrative.text) : none),
        };
      }),
    );
}
