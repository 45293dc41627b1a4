/** What Linux reports of a process and everything that it has started. */
import { readdirSync, readFileSync } from 'node:fs';

/** The unit of CPU time in /proc, on every Linux. */
const TICK_MS = 10;

function read(path: string) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return ''; // The process has ended.
  }
}

function list(path: string) {
  try {
    return readdirSync(`/proc/${path}`);
  } catch {
    return [];
  }
}

/** Fields are numbered as in proc(5). The second, the name, may hold spaces. */
const statField = (task: string | number, field: number) =>
  Number(
    read(`${task}/stat`)
      .replace(/^.*\) /s, '')
      .split(' ')[field - 3] ?? 0,
  );
const namedField = (path: string, name: string) =>
  Number(new RegExp(`^${name}:\\s+(\\d+)`, 'm').exec(read(path))?.[1] ?? 0);

function family(root: number) {
  const processes = list('')
    .filter((name) => /^\d+$/.test(name))
    .map((name) => ({ pid: Number(name), parent: statField(name, 4) }));
  const members = [root];
  for (const member of members)
    members.push(...processes.filter(({ parent }) => parent === member).map(({ pid }) => pid));
  return members;
}

export function usage(root: number) {
  const members = family(root);
  const sum = (of: (pid: number) => number) => members.reduce((total, pid) => total + of(pid), 0);
  return {
    processes: members.length,
    /** Proportional set size: a page that several processes share is counted once. */
    memoryMiB: sum((pid) => namedField(`${pid}/smaps_rollup`, 'Pss')) / 1024,
    /** Without the pages of mapped files, which come and go with whatever else the machine is doing. */
    allocatedMiB: sum((pid) => namedField(`${pid}/smaps_rollup`, 'Pss_Anon')) / 1024,
    cpuMs: sum((pid) => statField(pid, 14) + statField(pid, 15)) * TICK_MS,
    writtenBytes: sum((pid) => namedField(`${pid}/io`, 'write_bytes')),
    handles: sum((pid) => list(`${pid}/fd`).length),
    threads: sum((pid) => list(`${pid}/task`).length),
  };
}

export const threadNiceness = (pid: number) =>
  list(`${pid}/task`).map((id) => statField(`${pid}/task/${id}`, 19));
