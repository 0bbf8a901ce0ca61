import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { compileSchemas } from './compile-schemas.js';
import { bundledLicences } from './licences.js';

// Node scans all of a bundle at start-up, so each large library that a plain lint can do without gets its own file.
const LOADED_ON_DEMAND = [
  '@clack/prompts',
  'acorn',
  'diff',
  'gray-matter',
  'picomatch',
  'simple-git',
  'toml-eslint-parser',
  'yaml',
];

const vendorName = (library) => `vendor/${library.replace('@', '').replace('/', '-')}`;

const vendorFiles = {
  name: 'vendor-files',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^.]/ }, ({ path, importer }) =>
      LOADED_ON_DEMAND.includes(path) && !importer.includes('node_modules')
        ? { path: `./${vendorName(path)}.cjs`, external: true }
        : undefined,
    );
    bundler.onResolve({ filter: /^\.\/toolkit\.js$/ }, () => ({ path: './vendor/actions.cjs', external: true }));
  },
};

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  metafile: true,
  logLevel: 'warning',
};
const ownCode = { ...common, plugins: [vendorFiles], minifySyntax: true };

rmSync('dist', { recursive: true, force: true });
compileSchemas();
const results = await Promise.all([
  // Names stay, for stack traces and profiles.
  build({ ...ownCode, entryPoints: { cli: 'src/cli/main.ts' }, minifyWhitespace: true, lineLimit: 200 }),
  // Whitespace stays: Node finds a CommonJS file's named exports by an annotation that minifying drops.
  build({ ...ownCode, entryPoints: { index: 'src/index.ts' } }),
  build({
    ...common,
    entryPoints: {
      ...Object.fromEntries(LOADED_ON_DEMAND.map((library) => [vendorName(library), library])),
      'vendor/actions': 'src/action/toolkit.ts',
    },
    minify: true,
  }),
]);
chmodSync('dist/cli.cjs', 0o755);
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', bundledLicences(results.map((result) => result.metafile)));
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.types.json'], { stdio: 'inherit' });
