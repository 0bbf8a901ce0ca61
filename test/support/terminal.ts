import { spawn, spawnSync } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import { onTestFinished } from 'vitest';
import { CLI, cleanEnv } from './project.js';

export const CTRL_C = '\u0003';

/** Node cannot open a pseudo-terminal, so these tests borrow util-linux's `script`, and are skipped without it. */
export const hasTerminal = spawnSync('script', ['-qec', 'true', '/dev/null']).status === 0;

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/** Starts the built CLI on a real pseudo-terminal. */
export function inTerminal(folder, args, { env = {} } = {}) {
  const command = `stty cols 120 rows 50; exec ${[process.execPath, CLI, ...args].map(quoted).join(' ')}`;
  const child = spawn('script', ['-qefc', command, '/dev/null'], {
    cwd: folder.root,
    env: { ...cleanEnv, SHELL: '/bin/sh', TERM: 'xterm', ...env },
  });
  onTestFinished(() => {
    child.kill('SIGKILL');
  });
  let raw = '';
  let seen = 0;
  let isOver = false;
  let wake = () => {};
  const screen = () => stripVTControlCharacters(raw).replaceAll('\r', '');
  child.stdout.setEncoding('utf8').on('data', (text) => {
    raw += text;
    wake();
  });
  const ended = new Promise((resolve) =>
    child.on('close', (status) => {
      isOver = true;
      wake();
      resolve({ status, output: screen() });
    }),
  );
  const terminal = {
    /** Resolves with `status` and all the `output` once the program ends. */
    ended,
    /** Waits for text that comes after what was last waited for, and gives all that was printed up to there. */
    async waitFor(text) {
      while (!screen().includes(text, seen)) {
        if (isOver) throw new Error(`The program ended without printing ${JSON.stringify(text)}:\n${screen()}`);
        await new Promise((resolve) => {
          wake = resolve;
        });
      }
      const from = seen;
      seen = screen().indexOf(text, seen) + text.length;
      return screen().slice(from, seen);
    },
    /** Sends keys as they are. */
    press: (keys) => child.stdin.write(keys),
    /** Waits for a prompt, then types a line. */
    async answer(prompt, line) {
      const shown = await terminal.waitFor(prompt);
      terminal.press(`${line}\r`);
      return shown;
    },
  };
  return terminal;
}
