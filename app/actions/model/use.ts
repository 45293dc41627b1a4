import { join } from 'node:path';
import { localDate } from '../../contract/dates.ts';
import { LullError } from '../../contract/errors.ts';
import { costBy, type Account, type Budget, type Cost, type Model } from '../../contract/model.ts';
import type { FileModel } from '../../contract/settings.ts';
import type { Work } from '../../contract/work.ts';
import { resolveFolder } from '../../home/paths.ts';
import { changeSettings } from '../../home/settings-file.ts';
import { addCost, consentedHosts, costOn } from '../../journal/sleep/model-use.ts';
import type { Backend } from '../../model/backend.ts';
import { onBudget } from '../../model/budget.ts';
import { checkRuntime, openBuiltIn } from '../../model/built-in.ts';
import { hostLackingConsent, type Access } from '../../model/destination.ts';
import { downloadFiles, hubAddress } from '../../model/download.ts';
import { DEFAULT_MODEL } from '../../model/names.ts';
import { createPatience } from '../../model/patience.ts';
import { openServer } from '../../model/server.ts';
import type { Context } from '../context.ts';
import { asOnlyDownload, downloadSentenceModel } from './sentence-model.ts';
import { sentenceModelStatus } from './status.ts';

function accessOf({ journal, settings }: Context): Access {
  const key = process.env.LULL_MODEL_KEY?.trim();
  if (key !== undefined && /[^ -~]/.test(key))
    throw new LullError('The model key holds characters that no key has.');
  return {
    // Read each time, so that a withdrawal reaches a run that is under way.
    hasConsent: (host) => consentedHosts(journal).includes(host),
    key,
    timeoutSeconds: settings.modelTimeoutSeconds,
  };
}

function openBackend(context: Context): Backend {
  const { model } = context.settings;
  if (model === null)
    throw new LullError('No model is set. Choose one in the settings, or see "lull model --help".');
  if ('url' in model) return openServer(model, accessOf(context));
  return openBuiltIn({
    file: resolveFolder(model.file),
    embeddingFile: model.embeddingFile && resolveFolder(model.embeddingFile),
  });
}

function todaysAccount({ journal, now }: Context, daily: Cost): Account {
  return {
    left() {
      const spent = costOn(journal, localDate(now()));
      return costBy((unit) => Math.max(0, daily[unit] - spent[unit]));
    },
    reserve(cost) {
      const date = localDate(now());
      addCost(journal, date, cost);
      return (used) =>
        addCost(
          journal,
          date,
          costBy((unit) => used[unit] - cost[unit]),
        );
    },
  };
}

/** Runs `use` with the model of the settings, on today's budget, and frees its memory afterwards. */
export async function withModel<Result>(
  context: Context,
  { report }: Pick<Work, 'report'>,
  use: (model: Model, budget: Budget) => Promise<Result>,
): Promise<Result> {
  const { dailyTokens, dailySeconds, modelTimeoutSeconds } = context.settings;
  const backend = openBackend(context);
  const daily = { tokens: dailyTokens, seconds: dailySeconds };
  const limits = { daily, timeoutSeconds: modelTimeoutSeconds };
  const { model, budget } = onBudget(backend, todaysAccount(context, daily), limits, createPatience(report));
  try {
    return await use(model, budget);
  } finally {
    await backend.close();
  }
}

export async function downloadModels(context: Context, work: Work): Promise<FileModel> {
  const folder = context.home.modelsFolder;
  work.report({ label: 'Trying the built-in runtime', done: 0, total: 1 });
  await checkRuntime();
  await asOnlyDownload(context, work, (held) => downloadFiles(hubAddress(), [DEFAULT_MODEL], folder, held));
  const model = { file: join(folder, DEFAULT_MODEL.file) };
  changeSettings(context.home.settingsFile, { model });
  const { offer } = sentenceModelStatus(context);
  if (offer) await downloadSentenceModel(context, offer, work);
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
  await withModel(context, { report }, async (model) => {
    await model.complete(
      { system: 'Answer in one word.', user: 'Say hello.', maxTokens: 8, temperature: 0 },
      signal,
    );
    await model.embed(['hello'], signal);
  });
  return { hostLackingConsent: null };
}
