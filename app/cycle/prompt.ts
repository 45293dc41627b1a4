import { LullError } from '../contract/errors.ts';

/** Gives the text of `prompts/NAME.md`, or of the user's own version of it. */
export type Prompts = (name: string) => string;

/** What fills each `{{slot}}`. A list becomes numbered lines, from 1. */
export type Slots = Readonly<Record<string, string | readonly string[]>>;

/** A prompt file holds the instructions, a line of `---`, and then the message with its slots. */
export function fillPrompt(prompts: Prompts, name: string, slots: Slots): { system: string; user: string } {
  const [system = '', ...message] = prompts(name).split(/^---\s*$/m);
  if (message.length === 0) {
    throw new LullError(
      `The prompt ${name}.md needs a line of --- between its instructions and its message.`,
    );
  }
  // One pass, so that a note which itself says `{{slot}}` is left as it is.
  const fill = (template: string): string =>
    template.trim().replace(/\{\{\s*(\w+)\s*\}\}/g, (_, slot: string) => {
      const value = Object.hasOwn(slots, slot) ? slots[slot] : undefined;
      if (value === undefined) {
        const known = Object.keys(slots).join(', ');
        throw new LullError(`The prompt ${name}.md asks for {{${slot}}}, but its slots are: ${known}.`);
      }
      return typeof value === 'string'
        ? asData(value)
        : value.map((item, index) => `${index + 1}. ${asData(item)}`).join('\n');
    });
  return { system: fill(system), user: fill(message.join('---')) };
}

/**
 * Servers read markers such as `<|im_start|>` and `[INST]` as the start of a new turn wherever they stand.
 * Without them, and on one line, a note can neither open a turn nor close the tag that it is quoted in.
 */
function asData(text: string): string {
  return text
    .replace(/<(?=\S)/g, '‹')
    .replace(/\[(?=\/?[A-Z_]+\])/g, '(')
    .replace(/\s+/g, ' ')
    .trim();
}
