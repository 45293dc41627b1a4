import type { ModelStatus } from '../../contract/calls/model.ts';
import { localDate } from '../../contract/dates.ts';
import { LullError } from '../../contract/errors.ts';
import { consentedHosts, costOn, giveConsent, withdrawConsent } from '../../journal/sleep/model-use.ts';
import { bytesHere } from '../../model/download.ts';
import { DEFAULT_MODELS, DEFAULT_MODELS_ABOUT_BYTES, evidentHosts, modelName } from '../../model/names.ts';
import type { Context } from '../context.ts';

export function modelStatus({ home, journal, settings, now }: Context): ModelStatus {
  const files = Object.values(DEFAULT_MODELS);
  const consents = consentedHosts(journal);
  const evident = settings.model && 'url' in settings.model ? evidentHosts(settings.model) : [];
  return {
    name: settings.model && modelName(settings.model),
    spentToday: costOn(journal, localDate(now())),
    consents,
    hostLackingConsent: evident.find((host) => !consents.includes(host)) ?? null,
    offer: {
      names: files.map(modelName),
      aboutBytes: DEFAULT_MODELS_ABOUT_BYTES,
      bytesHere: files.reduce((sum, file) => sum + bytesHere(home.modelsFolder, file), 0),
    },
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
