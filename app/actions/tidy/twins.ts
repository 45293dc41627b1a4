import type { Twin } from '../../contract/calls/review.ts';
import type { Work } from '../../contract/work.ts';
import { findTwins } from '../../floor/tidy/twins.ts';
import type { Context } from '../context.ts';
import { floorOf } from '../dream/rescore.ts';
import { refresh } from '../read/folders.ts';

export function listTwins(context: Context, work: Work): Promise<Twin[]> {
  return refresh(context, work, (folders) =>
    folders.flatMap((folder) =>
      findTwins(floorOf(folder, work)).flatMap((group) => {
        const [from, ...others] = group
          .flatMap((note) => folder.corpus.graph.notes[note] ?? [])
          .map(({ path, title }) => ({ id: folder.noteId(path), path, title }));
        return from ? others.map((to) => ({ folder: folder.root, from, to })) : [];
      }),
    ),
  );
}
