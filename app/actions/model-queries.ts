import type { modelQueries, ModelStatus } from '../contract/calls/model.ts';
import { localDate } from '../contract/dates.ts';
import { LullError } from '../contract/errors.ts';
import { consentedHosts, giveConsent, withdrawConsent } from '../journal/consents.ts';
import { costOn } from '../journal/model-costs.ts';
import { allNarratives, deleteNarrative, narrativeOf } from '../journal/narratives.ts';
import { DEFAULT_MODELS, DEFAULT_MODELS_ABOUT_BYTES } from '../model/default-models.ts';
import { bytesHere } from '../model/download.ts';
import { modelName } from '../model/model-name.ts';
import type { Actions, Context } from './context.ts';
import { modelsFolder, promptsFolder } from './model-folders.ts';

function modelStatus({ home, journal, settings, now }: Context): ModelStatus {
  const files = Object.values(DEFAULT_MODELS);
  return {
    name: settings.model && modelName(settings.model),
    spentToday: costOn(journal, localDate(now())),
    consents: consentedHosts(journal),
    offer: {
      names: files.map(modelName),
      aboutBytes: DEFAULT_MODELS_ABOUT_BYTES,
      bytesHere: files.reduce((sum, file) => sum + bytesHere(modelsFolder(home), file), 0),
    },
    promptsFolder: promptsFolder(home),
  };
}

function setConsent({ journal, now }: Context, input: { host: string; given: boolean }): void {
  const host = URL.parse(
    input.host.includes('://') ? input.host : `lull://${input.host}`,
  )?.host.toLowerCase();
  if (!host)
    throw new LullError(`"${input.host}" is not a host, such as api.example.com or 192.168.1.5:11434.`);
  if (input.given) giveConsent(journal, host, now());
  else if (!withdrawConsent(journal, host))
    throw new LullError(`There is no consent for ${host} to withdraw.`);
}

export const modelQueryActions: Actions<typeof modelQueries> = {
  modelStatus,
  setConsent,
  diaryDays: ({ journal }) => allNarratives(journal).map(({ day }) => day),
  diary: ({ journal }, { day }) => narrativeOf(journal, day),
  deleteNarrative: ({ journal }, { day }) => deleteNarrative(journal, day),
};
