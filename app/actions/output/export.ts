import { localDate } from '../../contract/dates.ts';
import { toJson } from '../../contract/fragment-json.ts';
import { pathInWords, describeCard } from '../../contract/fragment-wording.ts';
import { quotedNotes, type Fragment } from '../../contract/fragment.ts';
import type { Input } from '../../contract/ipc.ts';
import { ellipsesOf, PASSAGE_GONE } from '../../contract/resonance.ts';
import type { Narrative } from '../../contract/sleep.ts';
import type { Work } from '../../contract/work.ts';
import { allFragmentIds, readFragments } from '../../journal/cards/fragments.ts';
import { allNarratives } from '../../journal/sleep/diary.ts';
import type { Context } from '../context.ts';
import { refresh } from '../read/folders.ts';
import { inert, marked } from './markdown.ts';

function renderFragment(fragment: Fragment): string {
  const { id, createdMs, remark, dismissedAs } = fragment;
  const { title, lead, author, opinion } = describeCard(fragment);
  const path = pathInWords(fragment);
  return [
    ...(author === null
      ? [`### ${inert(title)}`, `Why: ${inert(lead)}`]
      : [`### ${inert(title)}, written by ${inert(author)}`, `“${inert(lead)}”`]),
    ...quotedNotes(fragment).map(
      ({ path, quote }) =>
        `> ${inert(path)}: ${quote.gone ? PASSAGE_GONE : `“${inert(ellipsesOf(quote).join(quote.text))}”`}`,
    ),
    ...(path ? [`Path: ${inert(path)}`] : []),
    ...(opinion ? [`The model ${inert(opinion.model)} says: ${inert(opinion.sentence)}`] : []),
    ...(remark ? [`Your line: ${inert(remark)}`] : []),
    `Fragment ${id}, dreamt on ${localDate(createdMs)}${dismissedAs ? `, dismissed as ${dismissedAs}` : ''}.`,
  ].join('\n\n');
}

const BY_VERDICT = [
  ['Promoted', 'promoted'],
  ['Without a verdict', null],
  ['Dismissed', 'dismissed'],
] as const;

interface Exported {
  readonly fragments: readonly Fragment[];
  readonly narratives: readonly Narrative[];
}

function renderNarrative({ day, model, text }: Narrative): string {
  const paragraphs = text.split(/\n\s*\n/).map((paragraph) => `“${inert(paragraph)}”`);
  return [`### ${day}: fiction, written by ${inert(model)}`, ...paragraphs].join('\n\n');
}

function section(heading: string, entries: readonly string[]): string[] {
  return entries.length === 0 ? [] : [`## ${heading}`, ...entries];
}

export function renderExport({ fragments, narratives }: Exported): string {
  const blocks = [
    '# Lull’s journal',
    'These are dreams: proposals, not facts.',
    ...BY_VERDICT.flatMap(([heading, verdict]) =>
      section(heading, fragments.filter((fragment) => fragment.verdict === verdict).map(renderFragment)),
    ),
    ...section('Diary', narratives.map(renderNarrative)),
  ];
  return marked(`${blocks.join('\n\n')}\n`);
}

export function exportJson({ fragments, narratives }: Exported): object {
  return { fragments: fragments.map(toJson), narratives };
}

export function gatherExport(context: Context, work: Work): Promise<Exported> {
  const { journal, folders } = context;
  return refresh(context, work, () => ({
    fragments: readFragments(journal, allFragmentIds(journal, folders)),
    narratives: allNarratives(journal),
  }));
}

export async function exportJournal(
  context: Context,
  { format }: Input<'exportJournal'>,
  work: Work,
): Promise<string> {
  const exported = await gatherExport(context, work);
  return format === 'json' ? `${JSON.stringify(exportJson(exported), null, 2)}\n` : renderExport(exported);
}
