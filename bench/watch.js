import { spawn } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

/** The milliseconds from each save of `file` to the end of the report that `--watch` gives for it. */
export async function watchDelays(cli, root, file, rounds) {
  const child = spawn(process.execPath, [cli, '--watch'], { cwd: root, stdio: ['ignore', 'ignore', 'pipe'] });
  const lines = createInterface(child.stderr)[Symbol.asyncIterator]();
  const nextReport = async () => {
    const { value } = await lines.next();
    if (!value?.includes('Watching for changes')) throw new Error(`--watch did not report. It said: ${value}`);
  };
  const delays = [];
  try {
    await nextReport();
    for (let round = 0; round < rounds; round += 1) {
      await sleep(300);
      const savedAt = performance.now();
      appendFileSync(file, `\nRemark ${round}.\n`);
      await nextReport();
      delays.push(performance.now() - savedAt);
    }
  } finally {
    child.kill();
  }
  return delays;
}
