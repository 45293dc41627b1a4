import { withAddresses } from './template-tags.ts';

// What apps write round a note's own words, and Markdown would take for more of them.

const DRAWING_DATA = /^#{1,2} Drawing[ \t]*\n```/m;
const DRAWING_MARKS =
  /^(?:%%|==⚠.*|#{1,2} (?:Excalidraw Data|Text Elements|Element Links|Embedded [Ff]iles))[ \t]*$|^(?:[\da-f]{40}|[\w-]{8}): (?=\[\[|http|\$\$)/gm;

/** By what wrote a note: a sign of it, and the patterns to take out. */
const WRITERS = {
  foam: {
    sign: /\[\/\/begin\]/,
    // A definition for each wikilink, often with no blank line before them or with a space in a name.
    leftovers: [/^\[\/\/begin\]: # .*\n(?:\[(?!\/\/).*\n)*\[\/\/end\]: # .*/gm],
  },
  mdx: {
    sign: /import (?<=^import )|export (?<=^export )/m,
    leftovers: [
      /^import (?:(?:[\w$*, ]|\{[^{}]{0,500}\}){1,100} from )?["'][^"'\n]+["'];?[ \t]*$/gm,
      /(?<=^\n?|\n\n)export (?:(?:const|let) \w+ =|(?:default )?function\b).*(?:\n(?![ \t]*[`~]{3}).+){0,200}/g,
    ],
  },
  readwise: {
    sign: /readwise\.io\/|rw-book-cover|Full Title:|synced by (?:\[\[|#)Readwise/,
    leftovers: [
      / ?\((?:\[(?:View \w+|(?:Location|Page|Time) [\d:,]+)\]\([^()\s]*\)|(?:Location|Page) [\d,]+)\)/g,
      /^#{2,3} (?:Metadata|Highlights|New highlights added .*)[ \t]*$/gm,
      /Highlights first synced by (?:\[\[Readwise\]\]|#Readwise)|New highlights added(?= \[\[)/g,
    ],
  },
  /** OpenClaw's log of a chat, with its directives and what it puts round each message. */
  chat: {
    sign: /ssistant(?<=^(?:[-*] )?\**[Aa]ssistant)\**:|\*\*Session Key\*\*|reply_to(?:_current|:)|audio_as_voice|\(untrusted metadata\)/m,
    leftovers: [
      /\[\[ ?(?:reply_to_current|audio_as_voice|(?:reply_to|tts):[^[\]\n]{0,200}) ?\]\] ?/g,
      /^(?:# Session: \d.*|- \*\*(?:Session Key|Session ID|Source)\*\*: \S+|## Conversation Summary)[ \t]*$/gm,
      /(?<=^|^user: )[A-Z][\w ]{1,60} \(untrusted[\w, ]{0,30}\):[ \t]*$|(?<=: )(?:HEARTBEAT_OK|NO_REPLY)$/gm,
      /\[(?:[A-Z][a-z]{2} \d{4}-\d\d-\d\d \d|message_id: |media attached: )[^[\]\n]{0,500}\](?![(\]]) ?/g,
    ],
  },
};
export type Writer = keyof typeof WRITERS;

/** Most notes have none of the signs, and are searched only once. Each sign starts with plain letters, to be quick. */
const ANY_SIGN = new RegExp(
  Object.values(WRITERS)
    .map(({ sign }) => sign.source)
    .join('|'),
  'm',
);

export function writersOf(body: string): Writer[] {
  return ANY_SIGN.test(body)
    ? (Object.keys(WRITERS) as Writer[]).filter((writer) => WRITERS[writer].sign.test(body))
    : [];
}

/** Lines keep their numbers. */
export function withoutScaffolding(body: string, writers: readonly Writer[]): string {
  let text = body.includes('{{') || body.includes('{%') ? withAddresses(body) : body;
  for (const pattern of writers.flatMap((writer) => WRITERS[writer].leftovers)) {
    text = text.replace(pattern, (leftover) => leftover.replace(/.+/g, ''));
  }
  return text;
}

/** Leaves of an Excalidraw file the words on the drawing, and its links. Lines keep their numbers. */
export function withoutDrawingData(body: string): string {
  return body.slice(0, DRAWING_DATA.exec(body)?.index).replace(DRAWING_MARKS, '');
}
