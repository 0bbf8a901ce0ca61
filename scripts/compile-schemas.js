import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import Ajv from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';

const SCHEMAS = 'rules/schemas';
const DECLARATION = `import type { ValidateFunction } from 'ajv';
declare const validate: ValidateFunction;
export = validate;
`;

/** Turns the schema of each input into compiled/NAME.cjs, so that ajv's compiler never loads at run time. */
export function compileSchemas() {
  mkdirSync(`${SCHEMAS}/compiled`, { recursive: true });
  for (const file of readdirSync(SCHEMAS).filter((name) => /(?<!^output)\.schema\.json$/.test(name))) {
    const ajv = new Ajv({
      code: { source: true },
      // A shared definition is compiled once, and not at each use.
      inlineRefs: false,
      allErrors: true,
      verbose: true,
      discriminator: true,
      allowUnionTypes: true,
      strictTypes: false,
    });
    const validate = ajv.compile(JSON.parse(readFileSync(`${SCHEMAS}/${file}`, 'utf8')));
    const output = `${SCHEMAS}/compiled/${file.replace('.schema.json', '')}`;
    writeFileSync(`${output}.cjs`, standaloneCode(ajv, validate));
    writeFileSync(`${output}.d.cts`, DECLARATION);
  }
}
