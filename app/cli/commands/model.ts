import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { Context } from '../../actions/context.ts';
import { modelStatus, setConsent } from '../../actions/model/status.ts';
import { LullError } from '../../contract/errors.ts';
import { formatBytes } from '../../contract/sizes.ts';
import type { Work } from '../../contract/work.ts';
import { changeSettings } from '../../home/settings-file.ts';
import { ownPromptFile } from '../../sleep/night/prompt-files.ts';
import { run, type Report } from '../run.ts';
import { sentenceModelLines } from '../sentence-models.ts';
import { plain } from '../terminal.ts';

function statusReport(context: Context): Report {
  const { model, dailyTokens, dailySeconds } = context.settings;
  const status = modelStatus(context);
  const { name, spentToday, consents, offer } = status;
  const lines = [
    model === null
      ? `No model is set. "lull model download" fetches ${offer.names.join(' and ')}, about ${formatBytes(offer.aboutBytes)}.`
      : `Model: ${name}, ${'url' in model ? `at ${model.url}` : 'built in'}`,
    `Used today: ${spentToday.tokens} of ${dailyTokens} tokens, ${Math.round(spentToday.seconds)} of ${dailySeconds} s`,
    `Notes may be sent to: ${consents.join(', ') || 'no other computer'}`,
    ...sentenceModelLines(status.sentenceModels),
  ];
  return { json: { model, ...status }, text: () => lines.map(plain).join('\n') };
}

async function download(context: Context, work: Work, command: Command): Promise<Report> {
  const { small, multilingual } = command.opts<{ small?: boolean; multilingual?: boolean }>();
  if (small || multilingual) {
    const { downloadSentenceModel } = await import('../../actions/model/sentence-model.ts');
    if (small) await downloadSentenceModel(context, { kind: 'english' }, work);
    if (multilingual) await downloadSentenceModel(context, { kind: 'multilingual' }, work);
    return statusReport(context);
  }
  const { downloadModels } = await import('../../actions/model/use.ts');
  const model = await downloadModels(context, work);
  return statusReport({ ...context, settings: { ...context.settings, model } });
}

function use(context: Context, [place, name]: readonly string[], embedding: string | undefined): Report {
  const isServer = place?.includes('://') || name !== undefined;
  if (isServer && name === undefined)
    throw new LullError("Give the model's name after the server's address.");
  const model = isServer
    ? { url: place, name, embeddingName: embedding }
    : { file: resolve(place ?? ''), embeddingFile: embedding && resolve(embedding) };
  return statusReport({ ...context, settings: changeSettings(context.home.settingsFile, { model }) });
}

async function find(_: Context, { signal }: Work): Promise<Report> {
  const { findServers, USUAL_PLACES } = await import('../../model/server.ts');
  const servers = await findServers(USUAL_PLACES, signal);
  const lines = servers.map(({ kind, url, names }) =>
    plain(`${kind} at ${url}: ${names.join(', ') || 'no models'}`),
  );
  return {
    json: { servers },
    text: () => lines.join('\n') || 'No model server answers on the usual ports of this computer.',
  };
}

async function checkSmall(context: Context, work: Work): Promise<Report> {
  const { checkSentenceModels } = await import('../../actions/model/sentence-model.ts');
  const names = await checkSentenceModels(context, work);
  if (names.length === 0)
    throw new LullError('There is no sentence model. "lull model download --small" fetches one.');
  return { json: { ok: true, names }, text: () => names.map((name) => `${name} runs.`).join('\n') };
}

async function check(context: Context, work: Work, command: Command): Promise<Report> {
  if (command.opts<{ small?: boolean }>().small) return checkSmall(context, work);
  const { checkModel } = await import('../../actions/model/use.ts');
  const { consentNeeded } = await import('../../model/destination.ts');
  const { hostLackingConsent } = await checkModel(context, work);
  if (hostLackingConsent !== null) throw consentNeeded(hostLackingConsent);
  return { json: { ok: true }, text: () => 'The model answers.' };
}

export function modelCommand(program: Command): void {
  const model = program.command('model').description('show, download or choose the model');
  const add = (
    usage: string,
    description: string,
    action: (context: Context, work: Work, command: Command) => Report | Promise<Report>,
  ): Command => {
    const command = model.command(usage, { isDefault: usage === 'status' }).description(description);
    return command
      .option('--json', 'print JSON')
      .action(() => run(command, (context, work) => action(context, work, command)));
  };

  add('status', "the model, today's cost, and the hosts that have your consent", statusReport);
  add('download', 'download the default model, or go on with that, and use it', download)
    .option('--small', 'only the sentence model, which finds echoes')
    .option('--multilingual', 'only the sentence model for notes that are not in English');
  add('use <url-or-file> [name]', 'use a model on a server, or a GGUF file', (context, _, command) =>
    use(context, command.args, command.opts<{ embedding?: string }>().embedding),
  ).option('--embedding <name-or-file>', 'an embedding model for the cycle, in place of the sentence model');
  add('find', 'look for model servers on this computer', find);
  add('check', 'see whether the model answers, without sending any note', check).option(
    '--small',
    'try the sentence model instead',
  );
  add('consent <host>', 'agree that passages of your notes are sent to this host', (context, _, command) => {
    setConsent(context, {
      host: command.args[0] ?? '',
      given: !command.opts<{ withdraw?: boolean }>().withdraw,
    });
    return statusReport(context);
  }).option('--withdraw', 'take the consent back');
  add('prompt <name>', 'make your own copy of a prompt, and print its path', ({ home }, _, command) => {
    const file = ownPromptFile(home.promptsFolder, command.args[0] ?? '');
    return { json: { file }, text: () => file };
  });
}
