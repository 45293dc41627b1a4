// Stand-ins for hosted models. Each refuses what its namesake is reported to refuse, in that server's shape.
import type { ServerResponse } from 'node:http';
import { startStream, sendJson, type Script, type Seen } from './scripted-server.ts';

type Body = Seen['body'];

interface Host {
  /** The status and the body of its refusal, if it refuses. */
  refuse: (body: Body) => [number, unknown] | false | undefined;
  /** Tokens that it spends unseen before it answers. */
  thinking?: (body: Body) => number;
  /** It adds those tokens to the total, and names them nowhere. */
  hidesThinking?: boolean;
}

const openAi = (message: string, param: string | null): [number, unknown] => [
  400,
  { error: { message, type: 'invalid_request_error', param, code: null } },
];
const google = (message: string): [number, unknown] => [
  400,
  [{ error: { code: 400, message, status: 'INVALID_ARGUMENT' } }],
];
const among = (body: Body, ...fields: string[]) => fields.filter((field) => field in body);
const effortIsNot = ({ reasoning_effort }: Body, ...efforts: string[]) =>
  reasoning_effort !== undefined && !efforts.includes(reasoning_effort);

/** Names one fault at a time. */
function reasoningOpenAi(body: Body, ...efforts: string[]) {
  if ('min_p' in body) return openAi("Unknown parameter: 'min_p'.", 'min_p');
  if ('max_tokens' in body)
    return openAi("'max_tokens' is unsupported here. Use 'max_completion_tokens'.", 'max_tokens');
  if ((body.temperature ?? 1) !== 1) return openAi("'temperature' can only be 1 here.", 'temperature');
  if (effortIsNot(body, ...efforts)) return openAi('Unsupported value.', 'reasoning_effort');
}

export const HOSTS = {
  'GPT-5': {
    refuse: (body) => reasoningOpenAi(body, 'minimal', 'low'),
    thinking: (body) => (body.reasoning_effort === 'minimal' ? 0 : 3000),
  },
  'o3, for an unverified account': {
    refuse(body) {
      if (body.stream) return openAi('Verify the organization first.', 'stream');
      if (body.stream_options) return openAi('Allowed only with a stream.', 'stream_options');
      const ranOut = 'Unfinished: max_tokens or model output limit was reached.';
      return reasoningOpenAi(body, 'low') ?? (body.max_completion_tokens < 300 && openAi(ranOut, null));
    },
    thinking: (body) => (body.reasoning_effort === 'low' ? 300 : 3000),
  },
  'GPT-4o': {
    refuse: (body) =>
      among(body, 'min_p', 'reasoning_effort').map((field) =>
        openAi(`Unrecognized request argument: ${field}`, null),
      )[0],
  },
  'Gemini Pro': {
    refuse(body) {
      const unknown = among(body, 'seed', 'min_p').map((field) => `Unknown name "${field}".`);
      if (unknown.length > 0) return google(unknown.join('\n'));
      return body.reasoning_effort === 'none' && google('A budget of 0 is invalid: it needs thinking mode.');
    },
    thinking: (body) => (body.reasoning_effort ? 900 : 3000),
    hidesThinking: true,
  },
  Claude: { refuse: (body) => body.temperature > 1 && openAi('temperature: range: 0..1', null) },
  Mistral: {
    refuse(body) {
      const detail = among(body, 'seed', 'min_p', 'stream_options').map((field) => ({
        type: 'extra_forbidden',
        loc: ['body', field],
        input: body[field],
      }));
      return detail.length > 0 && [422, { object: 'error', message: { detail } }];
    },
  },
  Groq: {
    refuse(body) {
      if ('min_p' in body) return openAi("property 'min_p' is unsupported", null);
      if ('reasoning_effort' in body) return openAi('`reasoning_effort` is unsupported here', null);
      return (
        body.response_format?.type === 'json_schema' && openAi('No `json_schema` here.', 'response_format')
      );
    },
  },
  OpenRouter: {
    refuse: ({ reasoning_effort }) =>
      reasoning_effort === 'none' && [400, { error: { code: 400, message: 'Reasoning is mandatory here.' } }],
    thinking: () => 200,
  },
} satisfies Record<string, Host>;

const ANSWER_TOKENS = 10;
const PROMPT_TOKENS = 50;

/** Behaves as the host does, and otherwise says what `answer` gives. */
export function asHost(host: Host, answer: (seen: Seen) => string): Script {
  return (seen, response) => {
    const { body } = seen;
    const refusal = host.refuse(body);
    if (refusal) return sendJson(response, refusal[1], refusal[0]);
    const cap = body.max_tokens ?? body.max_completion_tokens;
    const thought = Math.min(cap, host.thinking?.(body) ?? 0);
    const written = Math.min(ANSWER_TOKENS, cap - thought);
    const isWhole = written === ANSWER_TOKENS;
    const usage = {
      prompt_tokens: PROMPT_TOKENS,
      completion_tokens: written + (host.hidesThinking ? 0 : thought),
      total_tokens: PROMPT_TOKENS + thought + written,
      ...(!host.hidesThinking && { completion_tokens_details: { reasoning_tokens: thought } }),
    };
    const content = isWhole ? answer(seen) : answer(seen).slice(0, written);
    send(response, body, { content }, isWhole ? 'stop' : 'length', usage);
  };
}

function send(response: ServerResponse, body: Body, message: object, finish_reason: string, usage: object) {
  if (!body.stream) return sendJson(response, { choices: [{ message, finish_reason }], usage });
  const counts = body.stream_options ? [{ choices: [], usage }] : [];
  [{ choices: [{ delta: message, finish_reason }] }, ...counts, '[DONE]'].forEach(startStream(response));
  response.end();
}

export function turnAway(status: number, headers: object = {}, body: unknown = {}): Script {
  return (_, response) => response.writeHead(status, { ...headers }).end(JSON.stringify(body));
}

/** Answers the first requests by the first scripts, and all others by the last. */
export function inTurn(...scripts: Script[]): Script {
  let turn = 0;
  return (seen, response) => scripts[Math.min(turn++, scripts.length - 1)](seen, response);
}
