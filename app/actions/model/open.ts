import { localDate } from '../../contract/dates.ts';
import { LullError } from '../../contract/errors.ts';
import type { Budget, Model } from '../../contract/model.ts';
import { consentedHosts } from '../../journal/consents.ts';
import { addCost, costOn } from '../../journal/model-costs.ts';
import type { Backend } from '../../model/backend.ts';
import { type Ledger, onBudget } from '../../model/budget.ts';
import { openBuiltIn } from '../../model/built-in.ts';
import type { Access } from '../../model/destination.ts';
import { openServer } from '../../model/server.ts';
import { realFolder } from '../../runtime/settings-file.ts';
import type { Context } from '../context.ts';

export function accessOf({ journal, settings }: Context): Access {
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
    file: realFolder(model.file),
    embeddingFile: model.embeddingFile && realFolder(model.embeddingFile),
  });
}

function ledgerOf({ journal, now }: Context): Ledger {
  return {
    spentToday: () => costOn(journal, localDate(now())),
    reserve(cost) {
      const date = localDate(now());
      addCost(journal, date, cost);
      return (used) =>
        addCost(journal, date, { tokens: used.tokens - cost.tokens, seconds: used.seconds - cost.seconds });
    },
  };
}

/** Lends the model of the settings, on today's budget, and frees its memory afterwards. */
export async function withModel<Result>(
  context: Context,
  use: (model: Model, budget: Budget) => Promise<Result>,
): Promise<Result> {
  const { dailyTokens, dailySeconds, modelTimeoutSeconds } = context.settings;
  const backend = openBackend(context);
  const { model, budget } = onBudget(backend, ledgerOf(context), {
    daily: { tokens: dailyTokens, seconds: dailySeconds },
    timeoutSeconds: modelTimeoutSeconds,
  });
  try {
    return await use(model, budget);
  } finally {
    await backend.close();
  }
}
