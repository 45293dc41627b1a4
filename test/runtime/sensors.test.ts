import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { packageFile } from '../../app/home/paths.ts';
import { lacks } from '../support/needs.ts';
import { scratchFolder } from '../support/scratch.ts';

it.skipIf(lacks('mounts'))('a running process follows the system into another time zone', () => {
  const etc = scratchFolder();
  const zoneFile = join(etc, 'localtime');
  symlinkSync('/usr/share/zoneinfo/Asia/Tokyo', zoneFile);
  const travel = `
    import { rmSync, symlinkSync } from 'node:fs';
    import { systemSensors } from ${JSON.stringify(packageFile('app/runtime/sensors.ts'))};
    const { clock } = systemSensors();
    const hoursAhead = () => -new Date(clock().nowMs).getTimezoneOffset() / 60;
    const before = hoursAhead();
    rmSync(${JSON.stringify(zoneFile)});
    symlinkSync('/usr/share/zoneinfo/Asia/Kolkata', ${JSON.stringify(zoneFile)});
    console.log(JSON.stringify([before, hoursAhead()]));`;
  // In a mount namespace, so that only this one process sees the other /etc.
  const inOwnEtc = ['-rm', 'sh', '-c', 'mount --bind "$0" /etc && exec "$@"', etc];
  const printed = execFileSync(
    'unshare',
    [...inOwnEtc, process.execPath, '--input-type=module', '-e', travel],
    {
      env: { PATH: process.env.PATH },
      encoding: 'utf8',
    },
  );
  expect(JSON.parse(printed)).toEqual([9, 5.5]);
});
