import { pairsAmong } from '../../contract/random.ts';
import type { SourcePair, Thought } from '../../contract/thought.ts';
import { ask } from '../ask.ts';
import { slotsFor } from './observer.ts';
import { ideaSchema, sourcesKey, tonightOf, type PhaseContext } from './phase.ts';
import type { Snapshot } from './snapshot.ts';
import { tidy } from './wording.ts';

const PROVENANCE = 'incubation';
/** Most drafts fall at integration, so the question gets several. */
const DRAFTS = 4;
export const DRAFT_SAMPLING = { temperature: 0.7, minP: 0.1, maxTokens: 100 };

/** The user's question, if a thought grew from one of the passages that answer it. */
export function questionBehind({ theme }: Snapshot, { sources }: Pick<Thought, 'sources'>): string | null {
  const isSteered = sources.some(({ quote }) => theme?.snippets.some((snippet) => snippet.quote === quote));
  return theme && isSteered ? theme.question : null;
}

/** Drafts answers to the night's question, from the passages that bear on it. */
export async function incubate(phase: PhaseContext): Promise<void> {
  const { notebook, snapshot } = phase;
  if (!snapshot.theme) return;
  const drafts = notebook.thoughts('hypothesis');
  const used = new Set(drafts.map(({ sources }) => sourcesKey(sources)));
  const done = tonightOf(drafts).filter(({ provenance }) => provenance === PROVENANCE).length;
  const pairs = pairsFor(snapshot, snapshot.theme).filter((pair) => !used.has(sourcesKey(pair)));
  for (const [at, sources] of pairs.slice(0, Math.max(0, DRAFTS - done)).entries()) {
    phase.report({ label: 'Sleeping on your question', done: done + at, total: DRAFTS });
    const slots = { ...slotsFor(phase, sources), question: snapshot.theme.question };
    const answer = await ask(phase, { prompt: PROVENANCE, slots, ...DRAFT_SAMPLING }, ideaSchema);
    const text = answer.ok ? tidy(answer.value.idea) : '';
    notebook.add({
      kind: 'hypothesis',
      state: answer.ok ? 'raw' : 'discarded',
      provenance: PROVENANCE,
      text,
      sources,
    });
    phase.replies.count(answer);
  }
}

/** The answers with each other, and then each with the closest passage of another note. */
function pairsFor(
  { snippets, vocabulary }: Snapshot,
  { question, snippets: answers }: NonNullable<Snapshot['theme']>,
): SourcePair[] {
  const others = snippets.filter(({ path }) => answers.every((answer) => answer.path !== path));
  const withOthers = answers.flatMap((answer) =>
    vocabulary
      .closest(`${question} ${answer.quote}`, others, 1, ({ quote }) => quote)
      .map((other) => [answer, other] as const),
  );
  return [...pairsAmong(answers), ...withOthers];
}
