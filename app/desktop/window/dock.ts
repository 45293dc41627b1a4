import type { Dock } from 'electron';

/** Electron ignores a request to hide the icon within a second of one to show it. */
const SETTLING_MS = 1100;

/** Gives the switch for Lull's icon in the macOS dock. Other systems have no `dock`. */
export function dockSwitch(dock: Pick<Dock, 'show' | 'hide'> | undefined): (isWanted: boolean) => void {
  let isShown = false;
  let settling: NodeJS.Timeout | undefined;

  function settle(): void {
    settling = undefined;
    if (!isShown) dock?.hide();
  }

  return (isWanted) => {
    if (!dock) return;
    isShown = isWanted;
    if (isWanted) {
      void dock.show();
      clearTimeout(settling);
      settling = setTimeout(settle, SETTLING_MS);
    } else if (!settling) dock.hide();
  };
}
