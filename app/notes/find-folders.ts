import { readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { z } from 'zod';
import type { FoundFolder } from '../contract/calls/review.ts';
import { claudeHome, projectMemoriesIn } from '../home/chosen-folders.ts';
import { expandPath, isWithin, realPathOf } from '../home/paths.ts';
import { agentMemoryOf } from './dialects/vault-signs.ts';
import { foldersAbove, peek } from './dialects/vault.ts';
import { isNotePath } from './files/paths.ts';

const placeSchema = z.object({ path: z.string() });
const obsidianSchema = z.object({ vaults: z.record(z.string(), placeSchema) });
const claudeSchema = z.object({ autoMemoryDirectory: z.string() });
const basicMemorySchema = z.object({ projects: z.record(z.string(), z.union([z.string(), placeSchema])) });

/** Obsidian's vaults and agents' memories, from their own settings and usual places. Opens no note. */
export function findFolders(): FoundFolder[] {
  const found = [...obsidianVaults(), ...agentMemories()].filter(isThere);
  return found.filter(({ path }, at) => found.findIndex((other) => other.path === path) === at);
}

/** Whether a folder is an agent's memory or lies in one. It need not exist yet. */
export function isAgentMemory(folder: string): boolean {
  const real = realPathOf(resolve(folder));
  const places = agentMemories().map(({ path }) => path);
  if (places.some((place) => isWithin(realPathOf(place), real))) return true;
  // A stray MEMORY.md in the home folder does not make everything an agent's.
  const around = foldersAbove(real).filter((above) => above === real || !isWithin(above, homedir()));
  return around.some((above) => {
    const notes = namesIn(above).filter(isNotePath);
    return notes.includes('MEMORY.md') || agentMemoryOf(above, notes) !== undefined;
  });
}

/** Only Claude Code's are listed inside: listing a vault can make macOS ask for access to Documents. */
function isThere({ path, kind }: FoundFolder): boolean {
  if (kind === 'claude-projects') return projectMemoriesIn(path).length > 0;
  return kind === 'claude-memory' ? namesIn(path).some(isNotePath) : isFolder(path);
}

/** By the paths that Obsidian has registered. They need not exist. */
export function obsidianVaults(): FoundFolder[] {
  const settingsFolders = [
    process.env.APPDATA ?? inHome('AppData/Roaming'),
    inHome('Library/Application Support'),
    process.env.XDG_CONFIG_HOME ?? inHome('.config'),
    inHome('.var/app/md.obsidian.Obsidian/config'),
    inHome('snap/obsidian/current/.config'),
  ];
  return settingsFolders
    .flatMap((folder) =>
      Object.values(readJson(join(folder, 'obsidian/obsidian.json'), obsidianSchema)?.vaults ?? {}),
    )
    .map(({ path }) => ({ path, name: basename(path), kind: 'obsidian' }));
}

function agentMemories(): FoundFolder[] {
  return [...claudeMemories(), ...openClawWorkspaces(), ...basicMemoryProjects()];
}

function claudeMemories(): FoundFolder[] {
  const moved = readJson(join(claudeHome(), 'settings.json'), claudeSchema)?.autoMemoryDirectory;
  const projects: FoundFolder = {
    path: join(claudeHome(), 'projects'),
    name: 'All Claude Code projects',
    kind: 'claude-projects',
  };
  if (moved === undefined) return [projects];
  return [{ path: inHome(moved), name: basename(moved), kind: 'claude-memory' }, projects];
}

function openClawWorkspaces(): FoundFolder[] {
  const { OPENCLAW_STATE_DIR, OPENCLAW_WORKSPACE_DIR } = process.env;
  const profiles = namesIn(homedir()).filter((name) => name.startsWith('.openclaw-'));
  const states = [OPENCLAW_STATE_DIR || '.openclaw', ...profiles].map(inHome);
  return [
    ...(OPENCLAW_WORKSPACE_DIR ? [inHome(OPENCLAW_WORKSPACE_DIR)] : []),
    ...states.flatMap(workspacesOf),
  ].map((path) => ({ path, name: basename(path), kind: 'openclaw' }));
}

/** `state` is the folder of one of OpenClaw's profiles. */
function workspacesOf(state: string): string[] {
  // The settings are JSON5, and name a workspace for each agent.
  const named = peek(join(state, 'openclaw.json')).matchAll(/\bworkspace["']?\s*:\s*["']([^"'\n]+)/g);
  const usual = namesIn(state).filter((name) => /^workspace(?:-|$)/.test(name));
  return [
    ...named.map(([, path = '']) => inHome(path.replaceAll('\\\\', '\\'))),
    ...usual.map((name) => join(state, name)),
  ];
}

function basicMemoryProjects(): FoundFolder[] {
  const projects = readJson(inHome('.basic-memory/config.json'), basicMemorySchema)?.projects;
  return Object.entries(projects ?? { 'basic-memory': process.env.BASIC_MEMORY_HOME ?? 'basic-memory' }).map(
    ([name, place]) => ({
      path: inHome(typeof place === 'string' ? place : place.path),
      name,
      kind: 'basic-memory',
    }),
  );
}

/** Leaves an absolute path as it is. */
function inHome(path: string): string {
  return resolve(homedir(), expandPath(path));
}

/** Other apps' files may be missing, damaged or out of reach. None of that is Lull's to report. */
function orElse<T>(attempt: () => T, fallback: T): T {
  try {
    return attempt();
  } catch {
    return fallback;
  }
}

function readJson<T>(file: string, schema: z.ZodType<T>): T | undefined {
  return orElse(() => schema.parse(JSON.parse(peek(file))), undefined);
}

function namesIn(folder: string): string[] {
  return orElse(() => readdirSync(folder), []);
}

function isFolder(path: string): boolean {
  return orElse(() => statSync(path).isDirectory(), false);
}
