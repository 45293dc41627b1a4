/** Electron's login items as its documentation and its `browser_win.cc` and `browser_mac.mm` have them, in 41 and 45. */

/** Electron quotes whatever holds a space, a backslash or a quote, so that Windows reads it back unchanged. */
function quote(word: string) {
  if (!/[ \\"]/.test(word)) return word;
  return `"${word.replace(/(\\*)"/g, '$1$1\\"').replace(/(\\+)$/, '$1$1')}"`;
}

/** The words that a program is started with. Backslashes are special only before a quote. */
function wordsOf(commandLine: string) {
  const words = commandLine.match(/(?:\\.|"(?:\\.|[^"\\])*"|[^ "\\])+/g) ?? [];
  return words.map((word) =>
    word.replace(/(\\*)"/g, (_, { length }) => '\\'.repeat(length >> 1) + (length % 2 ? '"' : '')),
  );
}

/** Lull's value in the registry's Run key, and Task Manager's switch for it. */
export function fakeWindows(execPath: string, checkout?: string) {
  const registry = { run: null as string | null, isSwitchedOff: false, isWritable: true };
  const commandLine = ({ path = execPath, args = [] }) =>
    [path.replace(/^"(.*)"$/, '$1'), ...args].map(quote).join(' ');
  const programOf = (line: string) => wordsOf(line)[0].toLowerCase();

  const app = {
    isPackaged: checkout === undefined,
    getAppPath: () => checkout ?? `${execPath}\\..\\resources\\app.asar`,
    setLoginItemSettings({ openAtLogin = false, enabled = true, ...command }) {
      if (!registry.isWritable) return;
      registry.run = openAtLogin ? commandLine(command) : null;
      registry.isSwitchedOff = openAtLogin && !enabled;
    },
    getLoginItemSettings: (command: { path?: string } = {}) => ({
      openAtLogin: registry.run === commandLine(command),
      executableWillLaunchAtLogin:
        registry.run !== null &&
        !registry.isSwitchedOff &&
        programOf(registry.run) === programOf(command.path ?? execPath),
    }),
  };
  const logIn = () => (registry.run === null || registry.isSwitchedOff ? null : wordsOf(registry.run));
  return { app, process: { platform: 'win32', execPath, env: {} }, registry, logIn };
}

/** `answer` is the status that macOS gives an app which asks. A refusal raises no error. */
export function fakeMac(answer: 'enabled' | 'requires-approval' | 'not-found', isPackaged = true) {
  const service = { status: 'not-found', wasOpenedAtLogin: false };
  const app = {
    isPackaged,
    setLoginItemSettings({ openAtLogin = false }) {
      service.status = openAtLogin ? answer : 'not-registered';
    },
    getLoginItemSettings: () => ({ ...service, openAtLogin: service.status === 'enabled' }),
  };
  return { app, process: { platform: 'darwin', env: {} }, service };
}
