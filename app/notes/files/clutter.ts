import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { isMemoryTop, isVaultTop, notesIn, subfoldersOf } from '../dialects/vault-signs.ts';
import { foldersAbove } from '../dialects/vault.ts';
import { gitignoreAtTop, gitignoreBelow, gitignoreOfChosen, isIgnored, type Gitignore } from './gitignore.ts';
import { PACKAGES } from './not-memory.ts';

// What code repositories and home folders hold beside notes: ignored files, other people's packages, caches.

const GIT_IGNORED = 'ignored by git';
const CACHE = 'a cache';
const ENVIRONMENT = 'a virtual environment';

/** Folder names that only tools give. */
const TOOL_NAMES = new Map([
  ['site-packages', PACKAGES],
  ['dist-packages', PACKAGES],
  ['__pypackages__', PACKAGES],
  ['bower_components', PACKAGES],
  ['jspm_packages', PACKAGES],
  ['__pycache__', CACHE],
]);
/** What a tool leaves in a folder of its own, whatever that is called. */
const TOOL_MARKERS = new Map([
  ['pyvenv.cfg', ENVIRONMENT],
  ['conda-meta', ENVIRONMENT],
  ['CACHEDIR.TAG', CACHE],
]);
/** Folder names that people give too. */
const SHARED_NAMES: readonly (readonly [RegExp, string])[] = [
  [/^(?:_?vendor(?:ed)?|third[_-]?party|pods)$/i, PACKAGES],
  [/^(?:venv|virtualenv)s?$/i, ENVIRONMENT],
  [/^_?caches?$/i, CACHE],
];
const HOME_PATHS: readonly (readonly [RegExp, string])[] = [
  [/[\\/](?:Library[\\/]Caches|AppData[\\/]Local[\\/]Temp)$/, CACHE],
  [/[\\/]go[\\/]pkg$/, PACKAGES],
];

const MANIFEST =
  /^(?:package\.json|composer\.json|go\.mod|Cargo\.toml|pyproject\.toml|setup\.py|requirements\.txt|Gemfile|Podfile|Package\.swift|pom\.xml|build\.gradle(?:\.kts)?|CMakeLists\.txt|meson\.build|mix\.exs|pubspec\.yaml|.+\.(?:sln|csproj))$/;
const HOME_FILE = /^(?:\.bashrc|\.bash_profile|\.zshrc|\.profile|NTUSER\.DAT)$/;
const PACKAGE_PAPERS = /^(?:readme|licen[cs]e|changelog|changes|notice|contributing)\b/i;

/** What is known of a folder that is being scanned, from its entries and those of the folders above it. */
export interface Surroundings {
  readonly folder: string;
  readonly gitignore: Gitignore | undefined;
  readonly isHome: boolean;
  readonly isInHome: boolean;
  readonly isInProject: boolean;
  /** Whether it lies in a vault or an agent's memory. Finding out opens files, so it waits until it matters. */
  readonly isInVault: () => boolean;
}

/** `names` are those of the folder's entries. The chosen folder has no `parent`. */
export function surroundingsOf(
  folder: string,
  names: readonly string[],
  parent?: Surroundings,
): Surroundings {
  const isHome = folder === homedir() || names.some((name) => HOME_FILE.test(name));
  const isProject = !isHome && names.some((name) => MANIFEST.test(name));
  const inherited = parent
    ? parent.gitignore && gitignoreBelow(parent.gitignore, basename(folder), folder)
    : gitignoreOfChosen(folder);
  const isTop = (parent !== undefined && names.includes('.git')) || (isProject && !inherited);
  const gitignore = isTop ? gitignoreAtTop(folder) : inherited;
  let isInVault: boolean | undefined;
  return {
    folder,
    gitignore,
    isHome,
    isInHome: isHome || (parent?.isInHome ?? false),
    isInProject: isProject || (parent?.isInProject ?? false),
    isInVault: () =>
      (isInVault ??= parent ? parent.isInVault() || isVault(folder) : liesInVault(folder, gitignore)),
  };
}

/** Why a note in a folder is left out. */
export function whyClutterFile(name: string, { gitignore, isInVault }: Surroundings): string | undefined {
  return gitignore && isIgnored(gitignore, name) && !isInVault() ? GIT_IGNORED : undefined;
}

/** Why a subfolder is left out, given the names of its entries. */
export function whyClutterFolder(
  name: string,
  names: readonly string[],
  parent: Surroundings,
): string | undefined {
  const folder = join(parent.folder, name);
  const byTool = TOOL_NAMES.get(name) ?? whyByMarker(names) ?? whyByName(name, parent);
  const reason =
    byTool ?? (parent.gitignore && isIgnored(parent.gitignore, `${name}/`) ? GIT_IGNORED : undefined);
  if (reason === undefined || parent.isInVault() || isVault(folder)) return undefined;
  // People keep their vaults in an ignored folder. It is entered for those, and git's rules leave out the rest.
  return byTool === undefined && subfoldersOf(folder).some((each) => isVault(join(folder, each)))
    ? undefined
    : reason;
}

/** `python -m venv .` makes an environment of a whole project, whose notes are still its author's. */
function whyByMarker(names: readonly string[]): string | undefined {
  const marker = names.find((name) => TOOL_MARKERS.has(name));
  return marker === undefined || names.includes('.git') ? undefined : TOOL_MARKERS.get(marker);
}

/**
 * Notes are kept in repositories and home folders too, so a name such as `vendor` needs two of three signs: it is
 * in lower case, it lies among code or at the top of a home folder, and it has no note directly in it.
 */
function whyByName(name: string, parent: Surroundings): string | undefined {
  const { gitignore, isHome, isInHome, isInProject } = parent;
  if (!gitignore && !isInHome && !isInProject) return undefined;
  const folder = join(parent.folder, name);
  const known = isInHome ? HOME_PATHS.find(([pattern]) => pattern.test(folder)) : undefined;
  const reason = SHARED_NAMES.find(([pattern]) => pattern.test(name))?.[1];
  if (known || reason === undefined) return known?.[1];
  const signs = [
    name === name.toLowerCase(),
    isInProject || isHome,
    notesIn(folder).every((note) => PACKAGE_PAPERS.test(note)),
  ];
  return signs.filter(Boolean).length >= 2 ? reason : undefined;
}

function isVault(folder: string): boolean {
  return isVaultTop(folder) || isMemoryTop(folder);
}

/** Lists no folder above the repository's top: on macOS, that can make the system ask for access. */
function liesInVault(root: string, gitignore: Gitignore | undefined): boolean {
  const folders = foldersAbove(root);
  const levels = gitignore?.prefix.split('/').length ?? 1;
  return folders.some(isVaultTop) || folders.slice(0, levels).some(isMemoryTop);
}
