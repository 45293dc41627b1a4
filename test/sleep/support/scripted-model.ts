import {
  fieldsOf,
  messageOf,
  scriptedServer,
  sendCompletion,
  sendJson,
} from '../../model/support/scripted-server.ts';

const SYLLABLES = ['ba', 'do', 'fo', 'gu', 'ka', 'lo', 'mu', 'pa', 'ro', 'tu'];

/** A made-up word, different for each number. */
export const coin = (number: number) =>
  Array.from(String(number).padStart(3, '0'), (digit) => SYLLABLES[digit]).join('');

/** The field of the reply that tells each kind of request from the others. */
const KINDS = {
  coherence: 'rating',
  gist: 'gist',
  keep: 'opinion',
  relation: 'contradiction',
  idea: 'draft',
  matter: 'opening',
  feeling: 'feeling',
};

export interface Asked {
  kind: string;
  /** How many of its kind came before. */
  turn: number;
  message: string;
  body: Record<string, never>;
}

/** For a kind of request, its reply: text, an object, or undefined for the usual one. `embed: null` has no embeddings. */
export type Script = Record<string, ((asked: Asked, usual: never) => unknown) | null>;

export const rating = (relevance = 'plausible', coherence = 'clear', feeling = 'neither') => ({
  coherence,
  relevance,
  feeling,
});

const DIMENSIONS = 512;

/** Texts are as near as the words that they share. */
function vectorOf(text: string, places: Map<string, number>) {
  const vector = Array(DIMENSIONS).fill(0);
  for (const word of text.toLowerCase().match(/\p{L}+/gu) ?? []) {
    if (!places.has(word)) places.set(word, places.size);
    vector[places.get(word) % DIMENSIONS] += 1;
  }
  return vector;
}

/** A server whose usual replies pass every check: each takes a word from both notes, and adds words never used before. */
export async function scriptedModel(script: Script = {}) {
  const asked: Asked[] = [];
  const places = new Map<string, number>();
  let coined = 5000;
  const fresh = (count: number) => Array.from({ length: count }, () => coin(coined++)).join(' ');

  function usualReply(kind: string, message: string) {
    const [first, second] = Array.from(
      message.matchAll(/^Note on (.+?): \S+ (\S+)/gm),
      ([, subject, word]) => `${subject} ${word}`,
    );
    const idea = () => `What if ${first} ${fresh(3)} were ${second} ${fresh(3)}?`;
    switch (kind) {
      case 'rating':
        return rating();
      case 'gist':
        return { gist: `In short, ${/^1\. (.*)$/m.exec(message)[1]}` };
      case 'contradiction':
        return { relation: 'agree', question: idea() };
      case 'glimpse':
      case 'draft':
        return { idea: idea() };
      case 'opening':
        return { met: `The night joined ${message.split(':')[0]}.`, matter: 'See what you think.' };
      case 'feeling':
        return { passage: 1, feeling: 'none', intensity: 0 };
      case 'opinion':
        return { relation: 'The two are about the same thing.', keep: true };
      default:
        return idea();
    }
  }

  const server = await scriptedServer(
    async (request, response) => {
      const field = Object.keys(KINDS).find((name) => fieldsOf(request).includes(name));
      const kind =
        field === 'idea' && request.body.max_tokens === 80 ? 'glimpse' : (KINDS[field] ?? 'narrative');
      const turn = asked.filter((earlier) => earlier.kind === kind).length;
      const question = { kind, turn, message: messageOf(request), body: request.body };
      asked.push(question);
      const usual = usualReply(kind, question.message);
      const reply = (await script[kind]?.(question, usual as never)) ?? usual;
      if (reply instanceof Error) return sendJson(response, {}, 500);
      const content = typeof reply === 'string' ? reply : JSON.stringify(reply);
      sendCompletion(response, { content });
    },
    script.embed === null
      ? {}
      : {
          '/v1/embeddings': ({ body }, response) => {
            asked.push({ kind: 'embed', turn: 0, message: body.input.join('\n'), body });
            sendJson(response, {
              data: body.input.map((text, index) => ({ index, embedding: vectorOf(text, places) })),
            });
          },
        },
  );
  return { model: server.model, asked: (kind?: string) => asked.filter((one) => !kind || one.kind === kind) };
}
