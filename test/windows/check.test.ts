import { readFileSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { AGENT } from '../check/support.ts';
import { lacks } from '../support/needs.ts';
import { NODE_EXE } from './support/places.ts';
import { onWindows } from './support/windows.ts';

describe.skipIf(lacks('wine'))('an outside check on Windows', () => {
  it('starts what an npm shim points at, with no shell, and refuses any other batch file', async () => {
    const { json, run, write, here, there, configure } = onWindows();
    write('npm/node_modules/agent/cli.mjs', readFileSync(AGENT, 'utf8'));
    symlinkSync(NODE_EXE, here('npm/node.exe'));
    write('npm/agent', '#!/bin/sh\n');
    write('npm/agent.cmd', '@ECHO off\r\nendLocal & "%_prog%"  "%dp0%\\node_modules\\agent\\cli.mjs" %*\r\n');
    write('npm/other.cmd', '@echo Verdict: holds\r\n');
    const [{ id }] = (await json('dream', '--seed', 1)).resonances;

    configure({ checkCommand: `"${there('npm/agent')}" "${there('record.json')}" Yes. %PATH% a&b` });
    const { prompt, check } = await json('check', id, '--yes');
    expect(check.verdict).toBe('holds\nYes.');
    const started = JSON.parse(readFileSync(here('record.json'), 'utf8'));
    expect(started).toMatchObject({ prompt, args: ['%PATH%', 'a&b'], files: [] });

    configure({ checkCommand: `"${there('npm/other')}"` });
    expect((await run('check', id, '--yes')).stderr).toMatch(/only a shell can run/);
  });
});
