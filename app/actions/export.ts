import { localDate } from '../contract/dates.ts';
import type { Fragment } from '../contract/fragment.ts';
import type { Input } from '../contract/ipc.ts';
import type { Work } from '../contract/work.ts';
import { renderPair, renderPath } from '../journal/dream-log.ts';
import { allFragmentIds, readFragments } from '../journal/fragments.ts';
import { inert } from '../journal/markdown-text.ts';
import type { Context } from './context.ts';
import { refresh } from './refresh.ts';
import { marked } from './sealed-file.ts';

function quoted(path: string, text: string): string {
  return `> ${inert(path)}: “${inert(text)}”`;
}

function paragraphsOf(fragment: Fragment): string[] {
  if (fragment.kind !== 'resonance') {
    return [
      `### A ${fragment.kind}, written by ${inert(fragment.model)}`,
      `“${inert(fragment.text)}”`,
      ...fragment.sources.map(({ note, quote }) => quoted(note.path, quote)),
    ];
  }
  const { receipts, opinion } = fragment;
  return [
    `### ${renderPair(fragment)}`,
    `Why: ${inert(receipts.why)}`,
    quoted(fragment.from, receipts.fromQuote.text),
    quoted(fragment.to, receipts.toQuote.text),
    `Path: ${renderPath(fragment)}`,
    ...(opinion ? [`The model ${inert(opinion.model)} says: ${inert(opinion.sentence)}`] : []),
  ];
}

function renderFragment(fragment: Fragment): string {
  const { id, createdMs, remark, dismissedAs } = fragment;
  return [
    ...paragraphsOf(fragment),
    ...(remark ? [`Your line: ${inert(remark)}`] : []),
    `Fragment ${id}, dreamt on ${localDate(createdMs)}${dismissedAs ? `, dismissed as ${dismissedAs}` : ''}.`,
  ].join('\n\n');
}

const SECTIONS = [
  ['Promoted', 'promoted'],
  ['Without a verdict', null],
  ['Dismissed', 'dismissed'],
] as const;

export function renderExport(fragments: readonly Fragment[]): string {
  const sections = SECTIONS.flatMap(([heading, verdict]) => {
    const rendered = fragments.filter((fragment) => fragment.verdict === verdict).map(renderFragment);
    return rendered.length === 0 ? [] : [`## ${heading}`, ...rendered];
  });
  return marked(
    `${['# Lull’s journal', 'These are dreams: proposals, not facts.', ...sections].join('\n\n')}\n`,
  );
}

export function exportFragments(context: Context, work: Work): Promise<Fragment[]> {
  const { journal, folders } = context;
  return refresh(context, work, () => readFragments(journal, allFragmentIds(journal, folders)));
}

export async function exportJournal(
  context: Context,
  { format }: Input<'exportJournal'>,
  work: Work,
): Promise<string> {
  const fragments = await exportFragments(context, work);
  return format === 'json' ? `${JSON.stringify({ fragments }, null, 2)}\n` : renderExport(fragments);
}
