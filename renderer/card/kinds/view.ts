import type { ReactNode } from 'react';
import type { Fragment } from '../../../app/contract/fragment.ts';
import type { Lane } from '../../../app/contract/resonance.ts';
import { ideaView } from './idea.tsx';
import { questionView } from './question.tsx';
import { resonanceView } from './resonance.tsx';

/** How the window shows one card. Each kind of card has a file beside this one that fills it in. */
export interface View {
  /** What a screen reader calls it. */
  readonly label: string;
  readonly face: ReactNode;
  /** Its two lines in a list. */
  readonly heading: ReactNode;
  readonly summary: ReactNode;
  /** In the details: what comes first, and the rows that it adds to the table of facts. */
  readonly receipts?: ReactNode;
  readonly facts: Readonly<Record<string, string | undefined>>;
  /** How the map draws it. */
  readonly stroke: Lane | 'idea';
}

export function viewOf(fragment: Fragment): View {
  switch (fragment.kind) {
    case 'resonance':
      return resonanceView(fragment);
    case 'glimpse':
    case 'hypothesis':
      return ideaView(fragment);
    case 'question':
      return questionView(fragment);
  }
}
