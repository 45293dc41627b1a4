import { type Model, ModelError } from '../contract/model.ts';

/** A model that holds memory until it is closed. Nothing is loaded or asked before its first call. */
export interface Backend extends Model {
  readonly close: () => Promise<void>;
}

/** A call that was turned away before any inference, and so costs nothing. */
export class TurnedAway extends ModelError {}

/** A call that ran out of time. The next would only wait as long again. */
export class TimedOut extends ModelError {}

/** The reply without its thinking. `thoughtApart` tells that some thinking came in a field of its own. */
export function withoutThinking(reply: string, thoughtApart: boolean): string {
  // Some chat templates open the tag themselves, so that only its end is in the reply.
  const text = reply.replace(/^[^]*<\/think(?:ing)?>|^\s*<think(?:ing)?>[^]*$/i, '');
  if (text.trim() === '' && (thoughtApart || text !== reply)) {
    throw new ModelError('The model thought aloud and gave no answer. Choose one that does not think first.');
  }
  return text.trim();
}
