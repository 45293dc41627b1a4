import type { ReactElement } from 'react';
import { Button } from '../kit/button.tsx';
import { useShortcuts } from '../kit/shortcuts.ts';
import './write-dialog.css';

/** On the preview the arrows scroll and Enter writes. Left on a button that was clicked, focus would take both. */
export function focusSheet(): void {
  document.querySelector<HTMLElement>('dialog[open] .sheet')?.focus();
}

interface WayTabsProps<Tab> {
  readonly tabs: readonly Tab[];
  readonly current: Tab | undefined;
  readonly onChoose: (tab: Tab) => void;
}

/** The ways of writing, above the preview of the chosen one. */
export function WayTabs<Tab extends { readonly key: string; readonly name: string }>({
  tabs,
  current,
  onChoose,
}: WayTabsProps<Tab>): ReactElement {
  const choose = (tab: Tab) => (): void => {
    onChoose(tab);
    focusSheet();
  };
  useShortcuts(Object.fromEntries(tabs.map((tab) => [tab.key.toLowerCase(), choose(tab)])));
  return (
    <nav className="ways" aria-label="Ways to write">
      {tabs.map((tab) => (
        <Button key={tab.key} shortcut={tab.key} aria-current={tab === current} onClick={choose(tab)}>
          <bdi>{tab.name}</bdi>
        </Button>
      ))}
    </nav>
  );
}
