import { type Model, ModelError } from '../contract/model.ts';

/** A model that holds memory until it is closed. Nothing is loaded or asked before its first call. */
export interface Backend extends Model {
  /** How many tokens the next reply may take beyond its `maxTokens`, for a model that thinks first. */
  readonly thinkingTokens?: () => number;
  readonly close: () => Promise<void>;
}

/** A call that was turned away before any inference, and so costs nothing. */
export class TurnedAway extends ModelError {}

/** The server may take the call later. `waitMs` is the wait that it asks for, or 0. */
export class Busy extends TurnedAway {
  readonly waitMs: number;
  constructor(message: string, waitMs: number) {
    super(message);
    this.waitMs = waitMs;
  }
}

/** The user's account with the server is used up, so the next call would be turned away too. */
export class QuotaSpent extends TurnedAway {}

/** Thinking used up a reply's tokens. A back end throws this only once, as it raises its `thinkingTokens`. */
export class NeedsRoom extends ModelError {}

/** A call that ran out of time. The next would only wait as long again. */
export class TimedOut extends ModelError {}

/** Some chat templates open the tag themselves, so that only its end is in the reply. */
const THINKING = /^[^]*<\/think(?:ing)?>|^\s*<think(?:ing)?>[^]*$/i;

/** A model whose thinking is switched off may still send the empty tags. */
export function thinksAloud(reply: string): boolean {
  return Boolean(THINKING.exec(reply)?.[0].replace(/<\/?think(?:ing)?>|\s/gi, ''));
}

/** The reply without its thinking. `thoughtApart` tells that some thinking was done outside the reply's text. */
export function withoutThinking(reply: string, thoughtApart: boolean): string {
  const text = reply.replace(THINKING, '');
  if (text.trim() === '' && (thoughtApart || text !== reply)) {
    throw new ModelError('The model thought aloud and gave no answer. Choose one that does not think first.');
  }
  return text.trim();
}
