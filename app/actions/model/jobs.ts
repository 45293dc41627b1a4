import { join } from 'node:path';
import type { modelJobs } from '../../contract/calls/model.ts';
import type { FileModel } from '../../contract/model-settings.ts';
import type { Work } from '../../contract/work.ts';
import { DEFAULT_MODELS } from '../../model/default-models.ts';
import { hostLackingConsent } from '../../model/destination.ts';
import { downloadFiles } from '../../model/download.ts';
import { findServers, USUAL_PLACES } from '../../model/find-servers.ts';
import { changeSettings } from '../../runtime/settings-file.ts';
import type { Actions, Context } from '../context.ts';
import { modelsFolder } from './folders.ts';
import { alone } from './lease.ts';
import { accessOf, withModel } from './open.ts';
import { sleep } from '../sleep/sleep.ts';

export async function downloadModels(context: Context, work: Work): Promise<FileModel> {
  const { chat, embedding } = DEFAULT_MODELS;
  const folder = modelsFolder(context.home);
  // The hub's own clients take a mirror from this variable.
  const hub = process.env.HF_ENDPOINT || 'https://huggingface.co';
  await alone(
    context,
    { name: 'download', busy: 'The models are already being downloaded.' },
    work,
    (leased) => downloadFiles(hub, [chat, embedding], folder, leased),
  );
  const model = { file: join(folder, chat.file), embeddingFile: join(folder, embedding.file) };
  changeSettings(context.home.settingsFile, { model });
  return model;
}

export async function checkModel(
  context: Context,
  { signal, report }: Work,
): Promise<{ hostLackingConsent: string | null }> {
  report({ label: 'Trying the model', done: 0, total: 1 });
  const { model: chosen } = context.settings;
  if (chosen !== null && 'url' in chosen) {
    for (const name of new Set([chosen.name, chosen.embeddingName ?? chosen.name])) {
      const host = await hostLackingConsent({ url: chosen.url, name }, accessOf(context), signal);
      if (host !== null) return { hostLackingConsent: host };
    }
  }
  await withModel(context, async (model) => {
    await model.complete(
      { system: 'Answer in one word.', user: 'Say hello.', maxTokens: 8, temperature: 0 },
      signal,
    );
    await model.embed(['hello'], signal);
  });
  return { hostLackingConsent: null };
}

export const modelJobActions: Actions<typeof modelJobs> = {
  sleep,
  async downloadModels(context, _, work) {
    await downloadModels(context, work);
  },
  findServers: (_context, _input, { signal }) => findServers(USUAL_PLACES, signal),
  checkModel: (context, _, work) => checkModel(context, work),
};
