import { ipcMain, type IpcMainInvokeEvent } from 'electron';
import { z } from 'zod';
import type { Context } from '../../actions/context.ts';
import type { Call } from '../../contract/calls/call.ts';
import { LullError } from '../../contract/errors.ts';
import { calls, jobs, queries, type CallName, type Input } from '../../contract/ipc.ts';
import { unwatched, type Work } from '../../contract/work.ts';
import { toReply } from '../../runtime/log.ts';
import { queryActions } from '../../runtime/queries.ts';
import { stopModels } from '../../runtime/sleep-scheduler.ts';
import { CALL_CHANNEL } from '../channels.ts';
import type { Handlers, Shell } from '../shell.ts';
import { markAnnounced } from '../tray/announce.ts';
import { PAGE_ORIGIN } from '../window/page-protocol.ts';
import { confirmCommand } from './confirm-command.ts';
import { modelShellHandlers } from './model-handlers.ts';
import { parentOf, shellHandlers } from './shell-handlers.ts';

const callNameSchema = z.enum(Object.keys(calls) as CallName[]);

type Handler = (input: unknown) => unknown;

/** The one door between the window and the rest of Lull. */
export function answerCalls(shell: Shell): void {
  const handlers = allHandlers(shell);
  ipcMain.handle(CALL_CHANNEL, (event, name: unknown, input: unknown) =>
    toReply(shell.log, 'A call of the window', async () => {
      if (!isFromPage(event, shell)) throw new LullError('Only Lull’s own page may ask this.');
      const known = callNameSchema.safeParse(name);
      if (!known.success) throw new LullError('There is no such call.');
      const parsed = calls[known.data].input.safeParse(input);
      if (!parsed.success) throw new LullError(`${known.data} was refused: ${z.prettifyError(parsed.error)}`);
      return calls[known.data].output.parse(await (handlers[known.data] as Handler)(parsed.data));
    }),
  );
}

function isFromPage({ senderFrame }: IpcMainInvokeEvent, { window }: Shell): boolean {
  return senderFrame === window.current()?.webContents.mainFrame && senderFrame.origin === PAGE_ORIGIN;
}

function allHandlers(shell: Shell): Handlers<typeof calls> {
  const { session, loop } = shell;

  const queryHandlers = handleEach(queries, async (name, input) => {
    const action = queryActions[name] as (context: Context, input: unknown, work: Work) => unknown;
    const answer = await session.guard(() => action(session.context(), input, unwatched));
    shell.events.emit('status');
    return answer;
  });
  const jobHandlers = handleEach(jobs, (name, input) => shell.jobs.run(name, input as Input<typeof name>));

  return {
    ...queryHandlers,
    ...jobHandlers,
    ...shellHandlers(shell),
    ...modelShellHandlers(shell),
    dream: (input) => shell.jobs.run('dream', { ...input, trigger: 'asked' }),
    async openMorning(input) {
      await loop.catchUp();
      const morning = await jobHandlers.openMorning(input);
      // Whoever has the morning before their eyes needs no notification of it.
      if (morning.fragments.length > 0 && shell.window.current()?.isFocused())
        markAnnounced(session.context());
      return morning;
    },
    never(input) {
      stopModels(shell.jobs);
      return queryHandlers.never(input);
    },
    async changeSettings(changes) {
      const { checkCommand } = changes;
      if (typeof checkCommand === 'string') await confirmCommand(parentOf(shell), checkCommand);
      const settings = await queryHandlers.changeSettings(changes);
      await loop.poll();
      return settings;
    },
  };
}

/** Gives every call of a group the same handler. The dispatcher checks what each of them answers. */
function handleEach<Group extends Record<string, Call>>(
  group: Group,
  handle: (name: keyof Group, input: unknown) => unknown,
): Handlers<Group> {
  const entries = Object.keys(group).map((name) => [name, (input: unknown) => handle(name, input)]);
  return Object.fromEntries(entries) as Handlers<Group>;
}
