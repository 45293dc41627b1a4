import { z } from 'zod';
import { highest, pairsAmong, spreadOut } from '../../contract/random.ts';
import type { SourcePair, SourceQuote } from '../../contract/thought.ts';
import { ask } from '../ask.ts';
import type { StepResult } from '../steps.ts';
import { breadthOf, stepResultOf, whileBudgetLasts } from './budget.ts';
import { slotsFor } from './observer.ts';
import { byTurn, sourcesKey, tonightOf, type PhaseContext } from './phase.ts';
import type { SampledNote } from './snapshot.ts';
import { isGarbled, tidy, wordingOf } from './wording.ts';

/** Contradictions are sought once this many notes have been replayed, so that a small share reaches them too. */
const NOTES_BEFORE_CONTRADICTIONS = 6;
const GIST = { temperature: 0.3, maxTokens: 70 };

const gistSchema = z.object({ gist: z.string() });

/** Draws out the gist of recent and fading notes in turn, and looks for contradictions between them. */
export async function replay(phase: PhaseContext): Promise<StepResult> {
  const { notebook } = phase;
  const replayed = (): Set<string | undefined> =>
    new Set(tonightOf(notebook.thoughts('gist')).map(({ sources }) => sources[0]?.path));
  const pages = pagesToReplay(phase);
  const report = (done: number): void =>
    phase.report({ label: 'Replaying notes', done, total: pages.length + CONTRADICTION_CHECKS });
  const replayUpTo = async (count: number, doneBefore: number): Promise<void> => {
    for (const page of pages) {
      if (replayed().size >= count) return;
      if (replayed().has(page.path)) continue;
      report(replayed().size + doneBefore);
      await drawGist(phase, page);
    }
  };
  const isWhole = await whileBudgetLasts(async () => {
    await replayUpTo(NOTES_BEFORE_CONTRADICTIONS, 0);
    await seekContradictions(phase, pages, (checks) => report(replayed().size + checks));
    await replayUpTo(pages.length, CONTRADICTION_CHECKS);
  });
  return stepResultOf({ isWhole, didWork: replayed().size > 0, reason: phase.replies.finish() });
}

function pagesToReplay(phase: PhaseContext): SampledNote[] {
  const fading = byTurn(phase, 'fading');
  const inTurn = byTurn(phase, 'recent').flatMap((page, at) => [page, fading[at] ?? page]);
  const answers = phase.snapshot.theme?.snippets ?? [];
  const asked = inTurn.filter(({ path }) => answers.some((answer) => answer.path === path));
  return [...new Set([...asked, ...inTurn])].slice(0, breadthOf(phase.settings));
}

/**
 * A note's gist comes from the passage that answers the night's question, or else its leading one among the newest.
 * One drawn from several says what no quote bears out.
 * A gist that fails is stored too, as discarded, so that a resumed replay does not ask for it again.
 */
async function drawGist(phase: PhaseContext, page: SampledNote): Promise<void> {
  const { snapshot, notebook, replies } = phase;
  const answering = snapshot.theme?.snippets.find(({ path }) => path === page.path);
  const [snippet] = answering ? [answering] : highest(page.snippets, 1, ({ ageDays }) => -ageDays);
  if (!snippet) return;
  const slots = {
    subject: snapshot.subjectOf(snippet),
    passages: [snippet.quote],
    language: snapshot.languageOf(snippet),
  };
  const answer = await ask(phase, { prompt: 'replay', slots, ...GIST }, gistSchema);
  const text = answer.ok ? answer.value.gist.trim() : '';
  const isAboutIt = snapshot.vocabulary.likeness(text, wordingOf(snippet).join('\n')) > 0;
  const state = isAboutIt && !isGarbled(text, [snippet]) ? 'kept' : 'discarded';
  notebook.add({ kind: 'gist', state, provenance: 'replay', text, sources: [snippet] });
  replies.count(answer);
}

const CONTRADICTION_CHECKS = 2;
const SNIPPETS_COMPARED_PER_NOTE = 30;
const SHORTLISTED = 12;
/** Passages that are less near in meaning are not about the same thing, and so cannot disagree. */
const MIN_SIMILARITY = 0.5;
const CHECK = { temperature: 0, maxTokens: 80 };

const relationSchema = z.object({
  relation: z.enum(['agree', 'unrelated', 'contradict']),
  question: z.string(),
});

/** Puts the passages of different notes that are most alike to the model. One that it finds at odds is proposed. */
async function seekContradictions(
  phase: PhaseContext,
  pages: readonly SampledNote[],
  onCheck: (checksDone: number) => void,
): Promise<void> {
  const { notebook, snapshot, compare } = phase;
  const checked = notebook.thoughts('hypothesis').filter(({ provenance }) => provenance === 'contradiction');
  const known = new Set(checked.map(({ sources }) => sourcesKey(sources)));
  const likeness = ([a, b]: SourcePair): number => snapshot.vocabulary.likeness(a.quote, b.quote);
  const candidates = pairsAmong<SourceQuote>(
    pages.flatMap(({ snippets }) => snippets.slice(0, SNIPPETS_COMPARED_PER_NOTE)),
  )
    .filter(([a, b]) => a.path !== b.path && a.quote !== b.quote)
    .filter((pair) => likeness(pair) > 0 && !known.has(sourcesKey(pair)));
  const shortlist = highest(candidates, SHORTLISTED, likeness);
  const similarity = await compare(
    shortlist.flat().map(({ quote }) => quote),
    phase,
  );
  const nearness = ([a, b]: SourcePair): number => similarity(a.quote, b.quote);
  const alike = shortlist.filter((pair) => nearness(pair) >= MIN_SIMILARITY);
  let checks = tonightOf(checked).length;
  for (const sources of spreadOut(highest(alike, Infinity, nearness))) {
    if (checks >= CONTRADICTION_CHECKS) return;
    onCheck(checks++);
    // A weak model's verdict often turns on the order alone, so it must give the same one both ways round.
    const text = (await tensionIn(phase, sources)) && (await tensionIn(phase, sources.toReversed()));
    const state = text === '' ? 'discarded' : 'raw';
    notebook.add({ kind: 'hypothesis', state, provenance: 'contradiction', text, sources });
  }
}

/** The question that a contradiction raises, or nothing. */
async function tensionIn(phase: PhaseContext, sources: readonly SourceQuote[]): Promise<string> {
  const question = { prompt: 'contradiction', slots: slotsFor(phase, sources), ...CHECK };
  const answer = await ask(phase, question, relationSchema);
  phase.replies.count(answer);
  return answer.ok && answer.value.relation === 'contradict' ? tidy(answer.value.question) : '';
}
