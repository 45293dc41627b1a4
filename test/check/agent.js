// Stands in for the user's agent. It records how it was started, and answers as its second argument says.
import { spawn } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import process from 'node:process';

const [record, answer, ...args] = process.argv.slice(2);
const prompt = readFileSync(0, 'utf8');
const forever = ['-e', 'setInterval(() => {}, 1000)'];
const helper = answer === 'hang' ? spawn(process.execPath, forever, { stdio: 'inherit' }) : undefined;
const own = Object.keys(process.env).filter((name) => name.startsWith('LULL_'));
const cwd = process.cwd();
writeFileSync(
  record,
  JSON.stringify({ prompt, args, cwd, files: readdirSync(cwd), own, helper: helper?.pid }),
);
if (answer === 'fail') {
  process.stderr.write('Please log in.');
  process.exitCode = 3;
} else if (!helper)
  process.stdout.write(`Thinking…\n**Verdict:** holds\n${answer}\nSources:\n- https://example.org/a\n`);
