// The library. All that is exported here is kept working in later releases.
export { UserError } from './errors.js';
export type { Layout } from './layouts/model.js';
export { type Config, DEFAULT_CONFIG } from './lint/config.js';
export type { Finding, Fix, Severity } from './lint/finding.js';
export { type LintOptions, lint } from './lint/lint.js';
export { parseConfig } from './lint/parse-config.js';
export type { LintResult, ModuleResult, Summary } from './lint/result.js';
export { diskTree } from './tree/disk.js';
export { memoryTree } from './tree/memory.js';
export type { Tree } from './tree/tree.js';
