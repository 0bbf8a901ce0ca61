import { createHash } from 'node:crypto';
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { build } from 'esbuild';
import { compileSchemas } from './compile-schemas.js';
import { bundledLicences } from './licences.js';
import { writeTypes } from './types.js';

// Node scans all of a bundle at start-up, so whatever is large and not always needed gets its own file.
const LIBRARIES = [
  '@clack/prompts',
  '@dagrejs/dagre',
  '@huggingface/jinja',
  'acorn',
  'diff',
  'gray-matter',
  'jsonc-parser',
  'picomatch',
  're2js',
  'simple-git',
  'tokenx',
  'toml-eslint-parser',
  'yaml',
];
const SCHEMAS = ['audit', 'backup', 'config', 'plan', 'state', 'classic-agent', 'skill-agent', 'v4-agent'];
const PARTS = {
  ...Object.fromEntries(LIBRARIES.map((library) => [library.replace('@', '').replace('/', '-'), library])),
  ...Object.fromEntries(SCHEMAS.map((name) => [`${name}-schema`, `./rules/schemas/compiled/${name}.cjs`])),
  actions: './src/hosts/action/toolkit.ts',
  lsp: './src/hosts/lsp/protocol.ts',
};

const separateParts = {
  name: 'separate-parts',
  setup(bundler) {
    const part = (name) => ({ path: `./parts/${name}.cjs`, external: true });
    bundler.onResolve({ filter: /^[^.]/ }, ({ path, importer }) => {
      const name = Object.keys(PARTS).find((each) => PARTS[each] === path);
      return name && !importer.includes('node_modules') ? part(name) : undefined;
    });
    bundler.onResolve({ filter: /\/compiled\/[\w-]+\.cjs$/ }, ({ path }) =>
      part(path.replace(/.*\/(.*)\.cjs/, '$1-schema')),
    );
    bundler.onResolve({ filter: /^\.\/toolkit\.js$/ }, () => part('actions'));
    bundler.onResolve({ filter: /^\.\/protocol\.js$/ }, () => part('lsp'));
  },
};

/** The launcher picks `all.cjs` whenever one of these is needed. */
const onlyLint = {
  name: 'only-lint',
  setup(bundler) {
    bundler.onResolve({ filter: /\/(?:commands\/\w[\w-]*|(?:action|lsp)\/main|fix|watch)\.js$/ }, ({ path, kind }) =>
      kind === 'dynamic-import' ? { path, external: true } : undefined,
    );
  },
};

/** GitHub's packages take only `fetch` and the proxy from undici, whose index also loads these. */
const onlyHttp = {
  name: 'only-http',
  setup(bundler) {
    const filter = /undici[\\/]lib[\\/](?:mock|web[\\/](?:websocket|eventsource|cookies|fileapi))[\\/]/;
    bundler.onLoad({ filter }, () => ({ contents: 'module.exports = {};' }));
  },
};

/** The prompts colour their text with `util.styleText`, which came only with Node 20.13 in the form that they use. */
const withoutStyleText = {
  name: 'without-style-text',
  setup(bundler) {
    const contents = `
      import colours from 'picocolors';
      export { stripVTControlCharacters } from 'util';
      export const styleText = (styles, text) => [styles].flat().reduce((inner, style) => colours[style](inner), text);
    `;
    bundler.onResolve({ filter: /^node:util$/ }, ({ path, importer }) =>
      importer.includes('@clack') ? { path, namespace: 'clack' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'clack' }, () => ({ contents, resolveDir: '.' }));
  },
};

const common = {
  bundle: true,
  platform: 'node',
  // Its CommonJS build calls `require` in a way that cannot be bundled.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  target: 'node20',
  // `import()` would start Node's loader of ES modules, which takes time.
  supported: { 'dynamic-import': false },
  format: 'cjs',
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  metafile: true,
  logLevel: 'warning',
  // With BMAD_LINT_DEBUG, names are not minified, so that stack traces and profiles can be read.
  minify: !process.env.BMAD_LINT_DEBUG,
  lineLimit: 500,
};

const MAIN = 'src/hosts/cli/main.ts';
/** The library uses the full bundle, so that the package holds one copy of the rules fewer. */
const ALL = `
  export const runCommandLine = () => require('./${MAIN}').runCommandLine();
  export const library = () => require('./src/index.ts');
`;

/** Runs a piece of the source during the build. */
async function evaluate(contents) {
  const outfile = 'node_modules/.cache/build-step.cjs';
  await build({ stdin: { contents, resolveDir: '.' }, bundle: true, platform: 'node', outfile, plugins: [onlyLint] });
  return createRequire(import.meta.url)(`../${outfile}`);
}

rmSync('dist', { recursive: true, force: true });
compileSchemas();
const results = await Promise.all([
  build({
    ...common,
    stdin: { contents: ALL, resolveDir: '.' },
    outdir: undefined,
    outfile: 'dist/all.cjs',
    plugins: [separateParts],
  }),
  build({ ...common, entryPoints: { lint: MAIN }, plugins: [separateParts, onlyLint] }),
  build({ ...common, entryPoints: PARTS, entryNames: 'parts/[name]', plugins: [onlyHttp, withoutStyleText] }),
  build({
    ...common,
    entryPoints: { map: 'src/report/map/browser/main.ts' },
    outExtension: {},
    format: 'iife',
    platform: 'browser',
    external: ['node:*'],
    // Each page carries this script, and so the licence of its layout library.
    banner: { js: `/*! dagre and graphlib\n${readFileSync('node_modules/@dagrejs/dagre/LICENSE', 'utf8')}*/` },
  }),
]);
const { commands } = await evaluate(`
  export const commands = require('./src/hosts/cli/program.ts').createProgram().commands.map((command) => command.name());
`);

const bundles = results.flatMap(({ metafile }) => Object.keys(metafile.outputs));
const BUILD_ID = createHash('sha256')
  .update(Buffer.concat(bundles.map((file) => readFileSync(file))))
  .digest('hex');
// esbuild escapes strings, and not regular expressions. One wide character doubles the text that V8 has to scan.
const escapeUnit = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
for (const file of bundles) {
  const text = readFileSync(file, 'utf8').replace(/[^\0-\x7f]/g, escapeUnit);
  writeFileSync(file, text.replaceAll(/\bBUILD_ID\b/g, JSON.stringify(BUILD_ID)));
}

await build({
  ...common,
  entryPoints: { cli: 'src/hosts/cli/launch.ts' },
  // An old Node has to get as far as the sentence that refuses it.
  target: 'node12',
  external: ['./all.cjs', './lint.cjs'],
  define: {
    BUILD_ID: JSON.stringify(BUILD_ID),
    BEYOND_LINT: JSON.stringify([...commands, '--fix', '--dry-run', '--watch']),
  },
});
chmodSync('dist/cli.cjs', 0o755);
// Node finds the names for an `import` by reading these lines.
const exported = Object.keys(createRequire(import.meta.url)('../dist/all.cjs').library());
const exportLines = exported.map((name) => `exports.${name} = library.${name};\n`);
writeFileSync('dist/index.cjs', `const library = require('./all.cjs').library();\n${exportLines.join('')}`);
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', bundledLicences(results.map((result) => result.metafile)));
if (!process.argv.includes('--no-types')) writeTypes();
