import type { ModelStatus, SentenceModelStatus } from '../../contract/calls/model.ts';
import { localDate } from '../../contract/dates.ts';
import { LullError } from '../../contract/errors.ts';
import { foldersNeedingMultilingual } from '../../journal/notes/folders.ts';
import { consentedHosts, costOn, giveConsent, withdrawConsent } from '../../journal/sleep/model-use.ts';
import { bytesHere } from '../../model/download.ts';
import { DEFAULT_MODEL, DEFAULT_MODEL_ABOUT_BYTES, evidentHosts, modelName } from '../../model/names.ts';
import { installedSentenceModels, SENTENCE_MODELS } from '../../model/sentences/catalog.ts';
import type { Context } from '../context.ts';

export function sentenceModelStatus({ home, journal, folders }: Context): SentenceModelStatus {
  const installed = installedSentenceModels(home).map(({ kind, name }) => ({ kind, name }));
  const needing = foldersNeedingMultilingual(journal, folders);
  const wanted = needing.length > 0 ? 'multilingual' : 'english';
  // The multilingual model reads English too.
  const isServed = installed.some(({ kind }) => kind === wanted || kind === 'multilingual');
  const offer = { kind: wanted, aboutBytes: SENTENCE_MODELS[wanted].aboutBytes, folders: needing } as const;
  return { installed, offer: isServed ? null : offer };
}

export function modelStatus(context: Context): ModelStatus {
  const { home, journal, settings, now } = context;
  const consents = consentedHosts(journal);
  const evident = settings.model && 'url' in settings.model ? evidentHosts(settings.model) : [];
  return {
    name: settings.model && modelName(settings.model),
    spentToday: costOn(journal, localDate(now())),
    consents,
    hostLackingConsent: evident.find((host) => !consents.includes(host)) ?? null,
    offer: {
      names: [modelName(DEFAULT_MODEL)],
      aboutBytes: DEFAULT_MODEL_ABOUT_BYTES,
      bytesHere: bytesHere(home.modelsFolder, DEFAULT_MODEL),
    },
    sentenceModels: sentenceModelStatus(context),
  };
}

export function setConsent({ journal, now }: Context, input: { host: string; given: boolean }): void {
  const host = URL.parse(
    input.host.includes('://') ? input.host : `lull://${input.host}`,
  )?.host.toLowerCase();
  if (!host)
    throw new LullError(`"${input.host}" is not a host, such as api.example.com or 192.168.1.5:11434.`);
  if (input.given) giveConsent(journal, host, now());
  else if (!withdrawConsent(journal, host))
    throw new LullError(`There is no consent for ${host} to withdraw.`);
}
