import type { SentenceModelKind } from '../../contract/calls/model.ts';
import type { Corpus } from '../../contract/graph.ts';
import type { SentenceModel } from '../../contract/sentence-model.ts';
import type { Work } from '../../contract/work.ts';
import { findSentenceModel, installedSentenceModels } from '../../model/sentences/catalog.ts';
import { fetchSentenceModel } from '../../model/sentences/download.ts';
import { openSentenceModel } from '../../model/sentences/open.ts';
import { needsMultilingual } from '../../model/sentences/readable.ts';
import type { Context } from '../context.ts';
import { alsoStoppedBy, LEASES, withLease } from '../leases.ts';

/** The installed model that suits a folder best, or null if there is none. Nothing is loaded before its first `embed`. */
export function sentenceModelFor({ home }: Pick<Context, 'home'>, corpus: Corpus): SentenceModel | null {
  const english = findSentenceModel(home, 'english');
  const multilingual = findSentenceModel(home, 'multilingual');
  const chosen = multilingual && (!english || needsMultilingual(corpus)) ? multilingual : english;
  return chosen && openSentenceModel(chosen);
}

/** Runs a download, unless another is under way. */
export function asOnlyDownload<Result>(
  context: Context,
  work: Work,
  download: (work: Work) => Promise<Result>,
): Promise<Result> {
  const claim = { ...LEASES.download, waitMs: 0, busy: 'A model is already being downloaded.' };
  return withLease(context, claim, (lost) => download(alsoStoppedBy(work, lost)));
}

export async function downloadSentenceModel(
  context: Context,
  { kind }: { kind: SentenceModelKind },
  work: Work,
): Promise<void> {
  if (findSentenceModel(context.home, kind)) return;
  await asOnlyDownload(context, work, (held) => fetchSentenceModel(context.home.modelsFolder, kind, held));
}

export async function checkSentenceModels({ home }: Context, { signal, report }: Work): Promise<string[]> {
  report({ label: 'Trying the sentence model', done: 0, total: 1 });
  const installed = installedSentenceModels(home);
  for (const model of installed.map(openSentenceModel))
    await model.embed(['hello'], signal).finally(model.close);
  return installed.map(({ name }) => name);
}
