import type { ReactElement } from 'react';
import { ask } from '../client/ask.ts';
import { useAction, useQuery } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { sayProblem } from '../kit/messages.tsx';
import { baseName } from '../kit/wording.ts';

/** For someone who has only tried the sample: puts it away, which brings back the choice of a folder. */
export function LeaveSample(): ReactElement | null {
  const { data: status } = useQuery('status');
  const { run } = useAction();
  const [folder, another] = status?.folders ?? [];
  if (!status || !folder || another || !isSample(folder.path, status.dataFolder)) return null;
  return (
    <Button
      look="primary"
      onClick={() => run(() => ask('removeFolder', { path: folder.path }).catch(sayProblem))}
    >
      Now try your own notes
    </Button>
  );
}

function isSample(path: string, dataFolder: string): boolean {
  return path.startsWith(dataFolder) && baseName(path) === 'Sample notes';
}
