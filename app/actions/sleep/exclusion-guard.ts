import { LullError } from '../../contract/errors.ts';
import type { Model } from '../../contract/model.ts';
import { excludedVersionOf } from '../../journal/folders.ts';
import { readSettings } from '../../runtime/settings-file.ts';
import type { Context } from '../context.ts';
import { exclusionsOf } from '../open-folder.ts';

/**
 * A night works on the notes as they were read at its start. This ends it, before and after each call of the
 * model, if any process has changed the exclusions or found another note excluded since.
 */
export function guardExclusions(context: Context, model: Model): { model: Model; signal: AbortSignal } {
  const { journal, home, folders } = context;
  const stampOf = (settings: Context['settings']): string =>
    JSON.stringify([exclusionsOf({ ...context, settings }), excludedVersionOf(journal, folders)]);
  const before = stampOf(context.settings);
  const changed = new AbortController();
  function check(): void {
    if (stampOf(readSettings(home.settingsFile)) !== before)
      changed.abort(new LullError('The exclusions have changed.'));
    changed.signal.throwIfAborted();
  }
  async function guarded<Result>(call: () => Promise<Result>): Promise<Result> {
    check();
    const result = await call();
    check();
    return result;
  }
  return {
    signal: changed.signal,
    model: {
      name: model.name,
      complete: (request, signal) => guarded(() => model.complete(request, signal)),
      embed: (texts, signal) => guarded(() => model.embed(texts, signal)),
    },
  };
}
