/**
 * Answers each line on its input with the milliseconds since the last input, or with `failed`, and exits
 * when the input closes.
 *
 * - It is a string because PowerShell cannot read a file inside the app's archive, and because an execution
 *   policy gates files but not commands. It holds no double quote, which a Windows command line would mangle.
 * - Both ticks have 32 bits and wrap every 49.7 days, so they are subtracted modulo 2^32.
 * - The input's tick is read first. Injected input can still be ahead of the clock; up to an hour ahead is "now".
 * - It prints whole numbers, which no locale writes with a comma.
 */
export const LAST_INPUT_SCRIPT = `
$ErrorActionPreference = 'Stop'
Add-Type -TypeDefinition ('
using System.Runtime.InteropServices;
public static class LastInput {
  struct Info { public uint Size; public uint Tick; }
  [DllImport(~user32.dll~)] static extern bool GetLastInputInfo(ref Info info);
  [DllImport(~kernel32.dll~)] static extern uint GetTickCount();
  public static string IdleMs() {
    Info info = new Info { Size = 8, Tick = 0 };
    if (!GetLastInputInfo(ref info)) return ~failed~;
    uint idle = unchecked(GetTickCount() - info.Tick);
    return idle > uint.MaxValue - 3600000 ? ~0~ : idle.ToString();
  }
}'.Replace([char]'~', [char]34))
while ($null -ne [Console]::In.ReadLine()) { [Console]::Out.WriteLine([LastInput]::IdleMs()) }
`;
