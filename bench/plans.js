import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const OPERATIONS = 1000;

/** Writes the plans that are timed, for the release at `root`. Gives their names and files. */
export function writePlans(root, folder) {
  const plans = {
    'rename workflow:party-mode': [{ op: 'rename', target: 'workflow:party-mode', to: 'round-table' }],
    '1,000 operations': textEdits(root),
  };
  return Object.entries(plans).map(([name, operations], index) => {
    const file = join(folder, `plan-${index}.json`);
    writeFileSync(file, JSON.stringify({ version: 1, operations }, null, 2));
    return { name, file };
  });
}

/** Goes round the steps, setting a frontmatter value, adding to it, and adding to a section. */
function textEdits(root) {
  const steps = readdirSync(join(root, 'src'), { recursive: true })
    .filter((path) => /step-\d[^/]*\.md$/.test(path))
    .map((path) => ({ target: `src/${path}`, text: readFileSync(join(root, 'src', path), 'utf8') }))
    .filter(({ text }) => text.startsWith('---\nname:') && text.includes('\n## STEP GOAL:\n'));
  return Array.from({ length: OPERATIONS }, (_, index) => {
    const { target } = steps[Math.floor(index / 3) % steps.length];
    return [
      { op: 'set', target, path: 'description', value: `Draft ${index}.` },
      { op: 'replace', target, find: `Draft ${index - 1}.`, with: `Revision ${index}.` },
      { op: 'section', target, heading: 'STEP GOAL:', action: 'append', content: `Remark ${index}.` },
    ][index % 3];
  });
}
