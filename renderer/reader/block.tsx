import { Fragment, type ReactElement, type ReactNode } from 'react';
import { formulasIn } from '../../app/contract/formulas.ts';
import type { PageBlock, Span } from '../../app/contract/note-page.ts';
import type { Quote } from '../../app/contract/resonance.ts';
import { Formula, WithFormulas } from '../kit/formula.tsx';

const TAGS = {
  strong: 'strong',
  emphasis: 'em',
  struck: 's',
  code: 'code',
  reference: 'u',
  mark: 'mark',
} as const;
const ASIDES = {
  withheld: 'Left out, since it is about an excluded note.',
  picture: 'A picture, which is not shown here.',
};
/** Lists that nest deeper would leave no room for their words. */
const DEEPEST = 6;

type Stretch = Omit<Span, 'style'> & { readonly style: Span['style'] | 'mark' };
type Follow = (to: NonNullable<Span['to']>) => void;

interface BlockProps {
  readonly block: PageBlock;
  /** Given to the block that the note was opened at. */
  readonly quote?: Quote | null;
  readonly onFollow: Follow;
}

export function Block({ block, quote, onFollow }: BlockProps): ReactElement {
  const { kind, depth, bullet, isQuoted } = block;
  const isAside = kind === 'withheld' || kind === 'picture';
  return (
    <div
      className={`block ${isAside ? 'aside' : `is-${kind}`}`}
      dir="auto"
      role={kind === 'heading' ? 'heading' : undefined}
      aria-level={kind === 'heading' ? 4 : undefined}
      aria-current={quote ? 'location' : undefined}
      data-depth={Math.min(depth, DEEPEST)}
      data-bullet={bullet ?? undefined}
      data-quoted={isQuoted || undefined}
    >
      {contentOf({ block, quote, onFollow })}
    </div>
  );
}

function contentOf({ block: { kind, text, spans }, quote, onFollow }: BlockProps): ReactNode {
  if (kind === 'withheld' || kind === 'picture') return ASIDES[kind];
  if (kind === 'code') return text;
  if (kind === 'formula') return <Formula tex={`\\displaystyle ${text}`} source={text} />;
  const formulas = formulasIn(text);
  const isInFormula = (edge: number): boolean =>
    formulas.some(({ start, end }) => start < edge && edge < end);
  const stretches = [...spans, ...marksIn(text, quote)];
  return styled(
    text,
    stretches.filter(({ start, end }) => !isInFormula(start) && !isInFormula(end)),
    onFollow,
  );
}

function marksIn(text: string, quote: BlockProps['quote']): Stretch[] {
  const offset = quote ? text.indexOf(quote.text) : -1;
  if (!quote || offset < 0) return [];
  return quote.marks.map(([start, end]) => ({ start: start + offset, end: end + offset, style: 'mark' }));
}

/** Cuts the text wherever a stretch starts or ends, and wraps each piece in the stretches that hold it. */
function styled(text: string, stretches: readonly Stretch[], onFollow: Follow): ReactNode {
  const startingAt = Map.groupBy(stretches, ({ start }) => start);
  const cuts = [...new Set([0, ...stretches.flatMap(({ start, end }) => [start, end])])].sort(
    (a, b) => a - b,
  );
  let open: Stretch[] = [];
  return cuts.map((cut, index) => {
    open = [...open.filter(({ end }) => end > cut), ...(startingAt.get(cut) ?? [])];
    // A link to a whole level of notes is one stretch for each of them.
    const styles = new Map(open.map((stretch) => [stretch.style, stretch]));
    const words = text.slice(cut, cuts[index + 1]);
    const piece = styles.has('code') ? words : <WithFormulas text={words} />;
    return (
      <Fragment key={cut}>
        {[...styles.values()].reduce<ReactNode>((inner, stretch) => wrapped(inner, stretch, onFollow), piece)}
      </Fragment>
    );
  });
}

function wrapped(inner: ReactNode, { style, to }: Stretch, onFollow: Follow): ReactNode {
  if (style !== 'link') {
    const Tag = TAGS[style];
    return <Tag>{inner}</Tag>;
  }
  // Out of the order of Tab, which goes from note to note.
  return (
    <span role="link" title={to?.path} onClick={() => to && onFollow(to)}>
      {inner}
    </span>
  );
}
