import type { ReactElement } from 'react';
import { reasonInWords } from '../../app/contract/sleep.ts';
import type { IdleSourceStatus, Run, Status } from '../../app/contract/status.ts';
import { ask } from '../client/ask.ts';
import { useAction, type Query } from '../client/queries.ts';
import { Button } from '../kit/button.tsx';
import { Page, Problem, Section } from '../kit/page.tsx';
import { count, moment, spelledOut } from '../kit/wording.ts';
import { FolderSummary } from '../settings/folder-summary.tsx';
import { BugReport } from './bug-report.tsx';
import { dreamNow } from './dream-now.ts';
import './status.css';

const HEALTH_NAMES: Record<IdleSourceStatus['health'], string> = {
  working: 'Working',
  unproven: 'Not yet proven',
  stuck: 'Stuck',
  unavailable: 'Unavailable',
  standby: 'On standby',
};

const POWER_NAMES: Record<Status['power'], string> = {
  mains: 'On mains power.',
  battery: 'On battery. Work with a model waits for mains power.',
  unknown: 'Lull cannot tell whether this computer is on mains power.',
};

export function StatusPage({ status: { data, error } }: { readonly status: Query<Status> }): ReactElement {
  if (!data) {
    return (
      <Page title="Status">
        <Problem message={error} />
      </Page>
    );
  }
  return (
    <Page title={headline(data)} lead={`${data.reason} ${data.next}`}>
      {data.settingsProblem !== data.reason && <Problem message={data.settingsProblem} />}
      <Commands status={data} />
      <Section title="Folders" lead={data.folders.length === 0 && 'None is chosen yet.'}>
        {data.folders.map((folder) => (
          <FolderSummary key={folder.path} folder={folder} />
        ))}
      </Section>
      <Section title="Idle time">
        <IdleSources sources={data.idleSources} />
      </Section>
      <Section title="Power">{POWER_NAMES[data.power]}</Section>
      <Section title="Last runs" lead={data.runs.length === 0 && 'Lull has not dreamt yet.'}>
        {data.runs.length > 0 && <Runs runs={data.runs} />}
      </Section>
      <Section title="Data folder">
        <p className="anywhere">{data.dataFolder}</p>
      </Section>
      <BugReport />
    </Page>
  );
}

function headline({ state, pause, unread }: Status): string {
  if (state === 'trouble') return 'Lull needs your help';
  if (state === 'dreaming') return 'Lull is dreaming';
  if (pause) return 'Lull is paused';
  return state === 'unread'
    ? spelledOut(`${count(unread, 'card is', 'cards are')} waiting`)
    : 'Lull is resting';
}

/** All that the tray's menu offers, since some desktops show no tray. */
function Commands({ status }: { readonly status: Status }): ReactElement {
  const dreaming = useAction();
  const { run, error } = useAction();
  return (
    <>
      <div className="row">
        <Button look="primary" disabled={dreaming.busy} onClick={() => dreaming.run(dreamNow)}>
          Dream now
        </Button>
        {status.pause ? (
          <Button onClick={() => run(() => ask('resume'))}>Resume</Button>
        ) : (
          <>
            <Button onClick={() => run(() => ask('pause', { minutes: 60 }))}>Pause for an hour</Button>
            <Button onClick={() => run(() => ask('pause', { minutes: null }))}>Pause until I resume</Button>
          </>
        )}
        <Button look="quiet" onClick={() => run(() => ask('quit'))}>
          Quit Lull
        </Button>
      </div>
      <Problem message={dreaming.error ?? error} />
    </>
  );
}

function IdleSources({ sources }: { readonly sources: readonly IdleSourceStatus[] }): ReactElement {
  return (
    <>
      {sources.map(({ name, inUse, health, detail }) => (
        <div key={name}>
          {name}{' '}
          <em className={health === 'stuck' ? 'problem' : 'hint'}>
            {HEALTH_NAMES[health]}
            {inUse && ', in use'}
          </em>
          <p className="hint anywhere">{detail}</p>
        </div>
      ))}
    </>
  );
}

function Runs({ runs }: { readonly runs: readonly Run[] }): ReactElement {
  return (
    <table className="runs">
      <thead>
        <tr>
          <th>When</th>
          <th>What</th>
          <th>Outcome</th>
        </tr>
      </thead>
      <tbody>
        {runs.map(({ name, atMs, outcome, reason }, index) => (
          <tr key={index}>
            <td>{moment(atMs)}</td>
            <td>{name}</td>
            <td className="anywhere">
              <span className={outcome === 'failed' ? 'problem' : undefined}>{outcome}</span>
              {reason && <p className="hint">{reasonInWords(reason)}</p>}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
