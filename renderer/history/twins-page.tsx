import type { ReactElement } from 'react';
import { useQuery } from '../client/queries.ts';
import { NoteLink } from '../kit/links.tsx';
import { Empty, Page, Problem } from '../kit/page.tsx';

export function TwinsPage(): ReactElement {
  const { data, error } = useQuery('twins');
  return (
    <Page title="Twins" lead="Notes that say nearly the same thing. You may want to merge them.">
      <Problem message={error} />
      {data?.length === 0 && (
        <Empty
          title="No twins found"
          lead="If Lull comes upon two such notes, they go here and not into a morning."
        />
      )}
      <ul className="rows twins">
        {data?.map(({ from, to }) => (
          <li key={`${from.id} ${to.id}`}>
            {[from, to].map((note) => (
              <div key={note.id}>
                <NoteLink note={note} />
                <p className="path">
                  <bdi>{note.path}</bdi>
                </p>
              </div>
            ))}
          </li>
        ))}
      </ul>
    </Page>
  );
}
