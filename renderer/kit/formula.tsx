import { useEffect, useRef, type ReactElement, type ReactNode } from 'react';
import 'temml/dist/Temml-Local.css';
import { formulasIn } from '../../app/contract/formulas.ts';
import './formula.css';

/** The most that a formula may ask for as a length, in em and in points. */
const MAX_SIZE: [number, number] = [4, 48];
/** Other formulas are set in the line, where they take less room. */
const NEEDS_OWN_LINE = /\\begin\{(?:align|equation|gather|multline|split)|\\tag\b/;

/** Builds MathML as nodes, never as markup. Throws on TeX that does not parse, or that asks for a link or a picture. */
async function typeset(tex: string): Promise<Node> {
  const { default: temml } = await import('temml');
  const holder = document.createElement('span');
  const displayMode = NEEDS_OWN_LINE.test(tex);
  temml.render(tex, holder, {
    displayMode,
    wrap: 'tex',
    throwOnError: true,
    trust: false,
    maxSize: MAX_SIZE,
  });
  // Labels and references need no trust, and would become anchors of the page.
  if (holder.querySelector('a, [href], [id]')) throw new Error('A formula may not link.');
  return holder;
}

interface FormulaProps {
  readonly tex: string;
  /** As it was typed, with its delimiters. It shows until the formula is typeset, and if it cannot be. */
  readonly source: string;
}

export function Formula({ tex, source }: FormulaProps): ReactElement {
  const place = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    let isCurrent = true;
    place.current?.replaceChildren(source);
    typeset(tex).then(
      (math) => isCurrent && place.current?.replaceChildren(math),
      () => undefined,
    );
    return () => {
      isCurrent = false;
    };
  }, [tex, source]);
  return <span className="formula" dir="ltr" ref={place} />;
}

/** Text from a note, with its formulas typeset. */
export function WithFormulas({ text }: { readonly text: string }): ReactElement {
  const parts: ReactNode[] = [];
  let shownUpTo = 0;
  for (const { start, end, tex } of formulasIn(text)) {
    parts.push(
      text.slice(shownUpTo, start),
      <Formula key={start} tex={tex} source={text.slice(start, end)} />,
    );
    shownUpTo = end;
  }
  return <>{[...parts, text.slice(shownUpTo)]}</>;
}
