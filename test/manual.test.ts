import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { slug } from 'github-slugger';
import { beforeAll, expect, test } from 'vitest';
import { REPOSITORY } from './support/project.js';

let packed: { unpackedSize: number; files: { path: string }[] };

beforeAll(() => {
  const args = ['pack', '--dry-run', '--ignore-scripts', '--json'];
  const output = execFileSync('npm', args, { cwd: REPOSITORY, encoding: 'utf8', stdio: 'pipe' });
  [packed] = Object.values<typeof packed>(JSON.parse(output));
});

const proseOf = (page: string): string => readFileSync(join(REPOSITORY, page), 'utf8').replace(/^```.*?^```/gms, '');
const anchorsOf = (page: string): string[] => [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) => slug(title));

test('every link in the packaged manual leads to a file and a heading in the package', () => {
  const paths = packed.files.map(({ path }) => path);
  const links = paths
    .filter((path) => /^docs\/.*\.md$/.test(path))
    .flatMap((page) => [...proseOf(page).matchAll(/\]\((?!https:)([^)]+)\)/g)].map(([, link]) => ({ page, link })));
  const dead = links.filter(({ page, link }) => {
    const [path, anchor] = link.split('#');
    const target = path ? posix.join(posix.dirname(page), path) : page;
    return !paths.includes(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(links.length).toBeGreaterThan(30);
  expect(dead).toEqual([]);
});

test('the package is under 6 MB unpacked', () => {
  expect(packed.files.map(({ path }) => path)).toContain('dist/cli.cjs');
  expect(packed.unpackedSize).toBeLessThan(6_000_000);
});
