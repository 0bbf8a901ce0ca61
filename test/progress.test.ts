import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { RULES } from '../rules/index.js';
import { progressLine } from '../src/hosts/cli/progress.js';
import { DEFAULT_CONFIG } from '../src/lint/config.js';
import { lintProject } from '../src/lint/lint.js';
import { Project } from '../src/project/project.js';
import { memoryTree } from '../src/tree/memory.js';
import { counted } from '../src/util/progress.js';
import { FERRY_MODULE, HOTEL_MODULE } from './support/trip.js';

const CLEAR = '\r\u001b[K';

beforeEach(() => void vi.stubEnv('TERM', 'xterm'));
afterEach(() => void vi.unstubAllEnvs());

/** Each look at the clock finds it `tick` milliseconds on. */
function watched(isTTY, tick) {
  const written = [];
  let time = 0;
  const now = () => {
    time += tick;
    return time;
  };
  return { written, progress: progressLine(() => ({ isTTY, write: (text) => written.push(text) }), now) };
}

function writtenByLint(isTTY, tick, files = { ...HOTEL_MODULE, ...FERRY_MODULE }) {
  const { written, progress } = watched(isTTY, tick);
  const project = new Project(memoryTree(files), DEFAULT_CONFIG);
  lintProject(RULES, project, DEFAULT_CONFIG, undefined, progress);
  return written;
}

test('a long run counts its modules on a terminal, and clears the line', () => {
  expect(writtenByLint(true, 2000)).toEqual([`${CLEAR}Linting module 1 of 2`, `${CLEAR}Linting module 2 of 2`, CLEAR]);
});

test('a long run on one module counts its folders', () => {
  expect(writtenByLint(true, 2000, HOTEL_MODULE)).toContain(`${CLEAR}Linting folder 2 of 2`);
});

test('a short run and a pipe get no progress', () => {
  expect([writtenByLint(true, 1), writtenByLint(false, 2000)]).toEqual([[], []]);
});

test('the line is cleared before a failure is told', () => {
  const { written, progress } = watched(true, 2000);
  expect(() => {
    for (const item of counted(['a', 'b'], 'Planning operation', progress)) throw new Error(item);
  }).toThrow('a');
  expect(written.at(-1)).toBe(CLEAR);
});
