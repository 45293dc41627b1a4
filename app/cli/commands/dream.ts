import { randomInt } from 'node:crypto';
import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { LullError } from '../../contract/errors.ts';
import { toJson } from '../../contract/fragment-json.ts';
import { foldersMeant } from '../../home/chosen-folders.ts';
import { findHome } from '../../home/data-folder.ts';
import { readSettings } from '../../home/settings-file.ts';
import { installedSentenceModels } from '../../model/sentences/catalog.ts';
import { QUIET_REASONS, renderCards } from '../cards.ts';
import { countArgument, foldersGiven, reportingCommand, run, runInSession, seedArgument } from '../run.ts';
import { bold, dim } from '../terminal.ts';

const MOST_NIGHTS = 3650;
/** Enough for a day's writing. Somebody is waiting, so a whole folder is left to `lull embed` or `lull watch`. */
const EMBED_SECONDS = 2;

export function dreamCommand(program: Command): void {
  reportingCommand(program, 'dream', 'run one episode now, outside the cooldown and the daily cap')
    .option('--seed <n>', 'draw the same starts every time', seedArgument)
    .action(({ seed }: { seed?: number }, command: Command) =>
      run(command, async (context, work) => {
        const { dream } = await import('../../actions/dream/dream.ts');
        const { resonances } = await dream(
          context,
          { trigger: 'asked', seed, embedSeconds: EMBED_SECONDS },
          work,
        );
        const hint = dim('These are proposals. Answer one with `lull promote ID` or `lull dismiss ID`.');
        return {
          json: { resonances: resonances.map(toJson) },
          text: () =>
            resonances.length > 0 ? `${renderCards(resonances)}\n\n${hint}` : QUIET_REASONS.exhausted,
        };
      }),
    );
}

export function embedCommand(program: Command): void {
  reportingCommand(program, 'embed', 'have the sentence model read all the notes now, for echoes').action(
    (_, command: Command) =>
      run(command, async (context, work) => {
        if (installedSentenceModels(context.home).length === 0)
          throw new LullError('There is no sentence model. `lull model download --small` fetches it.');
        const { embed } = await import('../../actions/dream/embed.ts');
        const { notesLeft } = await embed(context, {}, work);
        if (notesLeft === null) throw new LullError('Another Lull is doing that now.');
        return {
          json: { notesLeft },
          text: () => 'The sentence model has read your notes. Dreams can now find echoes.',
        };
      }),
  );
}

export function rehearseCommand(program: Command): void {
  reportingCommand(program, 'rehearse', 'show the first mornings that the notes would give, saving nothing')
    .option('--nights <n>', 'how many nights of eight episodes', countArgument(MOST_NIGHTS), 7)
    .option('--seed <n>', 'draw the same starts every time', seedArgument)
    .action(({ nights, seed = randomInt(2 ** 31) }: { nights: number; seed?: number }, command: Command) =>
      runInSession(command, async (session, work) => {
        const { rehearse } = await import('../../actions/dream/rehearse.ts');
        const home = findHome();
        // Opening a journal of version 1 moves its "never" list to where a rehearsal looks.
        if (existsSync(home.journalFile)) session.journal();
        const settings = readSettings(home.settingsFile);
        const folders = foldersMeant(settings, foldersGiven(command) ?? settings.notes);
        const { mornings } = await rehearse(
          { home, settings, folders, now: Date.now },
          { nights, seed },
          work,
        );
        const rendered = mornings.map(
          ({ resonances, quiet }, night) =>
            `${bold(`Morning ${night + 1}`)}\n\n${quiet ? QUIET_REASONS[quiet] : renderCards(resonances)}`,
        );
        const listed = mornings.map((morning) => ({
          ...morning,
          resonances: morning.resonances.map(toJson),
        }));
        return { json: { mornings: listed }, text: () => rendered.join('\n\n') };
      }),
    );
}
