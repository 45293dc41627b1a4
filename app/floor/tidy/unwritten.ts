import type { Corpus } from '../../contract/graph.ts';
import { DATE_NAME } from '../index/targets.ts';
import { MIN_UNWRITTEN_LINKERS } from './weights.ts';

interface UnwrittenPage {
  /** In lower case. */
  readonly name: string;
  /** As a link spells it. */
  title: string;
  readonly linkers: Set<number>;
}

/** The missing pages that several notes link to. A link to a date says when, and asks for no page. */
export function findUnwritten({ graph, passagesOf }: Corpus): UnwrittenPage[] {
  const pages = new Map<string, UnwrittenPage>();
  for (const note of graph.notes.keys()) {
    for (const { text, references } of passagesOf(note)) {
      for (const reference of references) {
        if (reference.kind !== 'unwritten') continue;
        const { name, start, end } = reference;
        const page = pages.get(name) ?? { name, title: name, linkers: new Set() };
        const typed = text.slice(start, end);
        if (page.title === name && typed.toLowerCase() === name) page.title = typed;
        page.linkers.add(note);
        pages.set(name, page);
      }
    }
  }
  return [...pages.values()].filter(
    ({ name, linkers }) => linkers.size >= MIN_UNWRITTEN_LINKERS && !DATE_NAME.test(name),
  );
}
