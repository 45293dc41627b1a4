import { useState, type ReactElement } from 'react';
import { quotedNotes, type Fragment } from '../../app/contract/fragment.ts';
import { FragmentList } from '../card/fragment-list.tsx';
import { MarkedText } from '../card/marked-text.tsx';
import { useQuery } from '../client/queries.ts';
import { Empty, Page, Problem } from '../kit/page.tsx';
import { count } from '../kit/wording.ts';
import { findExcerpt } from './excerpt.ts';

export function SearchPage(): ReactElement {
  const [query, setQuery] = useState('');
  return (
    <Page title="Search" lead="Titles, passages and your own lines, from every morning.">
      <input
        autoFocus
        className="search"
        type="search"
        dir="auto"
        aria-label="Search"
        placeholder="A word you remember"
        maxLength={500}
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      {query.trim() !== '' && <Results query={query} />}
    </Page>
  );
}

function Results({ query }: { readonly query: string }): ReactElement {
  const { data, error } = useQuery('search', { query });
  const excerpt = (fragment: Fragment): ReactElement | null => {
    const found = findExcerpt(textsOf(fragment), query);
    return (
      found && (
        <bdi>
          <MarkedText {...found} />
        </bdi>
      )
    );
  };
  return (
    <div>
      <Problem message={error} />
      <p className="unseen" role="status">
        {data && count(data.length, 'result')}
      </p>
      {data?.length === 0 && (
        <Empty
          title="Nothing found"
          lead="Try fewer or other words. Lull searches what it has dreamt, not the whole of your notes."
        />
      )}
      {data && <FragmentList fragments={data} excerpt={excerpt} />}
    </div>
  );
}

function textsOf(fragment: Fragment): string[] {
  return [fragment.remark ?? '', ...quotedNotes(fragment).map(({ quote }) => quote.text)];
}
