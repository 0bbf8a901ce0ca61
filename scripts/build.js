import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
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

rmSync('dist', { recursive: true, force: true });
compileSchemas();
const results = await Promise.all([
  build({
    ...common,
    // The command and the library are nearly the same code, so the package holds it once.
    stdin: {
      contents: "exports.cli = () => require('./src/cli/main.ts'); exports.library = () => require('./src/index.ts');",
      resolveDir: '.',
    },
    entryNames: 'bundle',
    plugins: [vendorFiles],
    // Names stay, for stack traces and profiles.
    minifySyntax: true,
    minifyWhitespace: true,
    lineLimit: 200,
  }),
  build({
    ...common,
    entryPoints: {
      ...Object.fromEntries(LOADED_ON_DEMAND.map((library) => [vendorName(library), library])),
      'vendor/actions': 'src/action/toolkit.ts',
    },
    minify: true,
  }),
]);
writeFileSync('dist/cli.cjs', "#!/usr/bin/env node\nrequire('./bundle.cjs').cli();\n", { mode: 0o755 });
// Node finds a CommonJS file's named exports only where they are spelled out.
const names = Object.keys(createRequire(import.meta.url)('../dist/bundle.cjs').library());
const exported = names.map((name) => `exports.${name} = library.${name};\n`).join('');
writeFileSync('dist/index.cjs', `const library = require('./bundle.cjs').library();\n${exported}`);
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', bundledLicences(results.map((result) => result.metafile)));
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.types.json'], { stdio: 'inherit' });
