import { LullError } from '../../app/contract/errors.ts';
import {
  calls,
  replySchema,
  windowEventSchema,
  type CallName,
  type Input,
  type Output,
  type PreloadApi,
  type WindowEvent,
} from '../../app/contract/ipc.ts';
import type { Settings } from '../../app/contract/settings.ts';

declare global {
  interface Window {
    readonly lull: PreloadApi;
  }
}

/** A call's input as a list of arguments, so that a call which takes nothing is given nothing. */
export type Arguments<Name extends CallName> = Input<Name> extends void ? [] : [input: Input<Name>];

/** Makes a call and gives its parsed reply. A refusal is thrown, with its message for the user. */
export function ask<Name extends CallName>(name: Name, ...[input]: Arguments<Name>): Promise<Output<Name>> {
  return send(name, input);
}

/** `ask`, for an input whose type was checked before it was stored. */
export async function send<Name extends CallName>(name: Name, input: unknown): Promise<Output<Name>> {
  const reply = replySchema.parse(await window.lull.call(name, input));
  if (!reply.ok) throw new LullError(reply.message);
  return calls[name].output.parse(reply.value) as Output<Name>;
}

/** Gives the function that stops listening. */
export function listen(listener: (event: WindowEvent) => void): () => void {
  return window.lull.subscribe((event) => listener(windowEventSchema.parse(event)));
}

/** Replaces the given top-level settings, and keeps the others. */
export function changeSettings(changes: Partial<Settings>): Promise<Settings> {
  return send('changeSettings', changes);
}
