// Libraries that most lint runs never need. `require` defers them without making the core asynchronous.
import type Picomatch from 'picomatch';

export const loadCrypto = (): typeof import('node:crypto') => require('node:crypto');
export const loadDagre = (): typeof import('@dagrejs/dagre') => require('@dagrejs/dagre');
export const loadDiff = (): typeof import('diff') => require('diff');
export const loadYaml = (): typeof import('yaml') => require('yaml');
export const loadToml = (): typeof import('toml-eslint-parser') => require('toml-eslint-parser');
export const loadJsoncParser = (): typeof import('jsonc-parser') => require('jsonc-parser');
export const loadAcorn = (): typeof import('acorn') => require('acorn');
export const loadJinja = (): typeof import('@huggingface/jinja') => require('@huggingface/jinja');
export const loadGrayMatter = (): typeof import('gray-matter') => require('gray-matter');
export const loadPicomatch = (): typeof Picomatch => require('picomatch');
export const loadRe2 = (): typeof import('re2js') => require('re2js');
export const loadSemverValid = (): typeof import('semver').valid => require('semver/functions/valid.js');
export const loadStringWidth = (): typeof import('fast-string-width').default => require('fast-string-width').default;
export const loadWrap = (): typeof import('fast-wrap-ansi').wrapAnsi => require('fast-wrap-ansi').wrapAnsi;
export const loadTokenx = (): typeof import('tokenx') => require('tokenx');
