import manifest from '../../package.json' with { type: 'json' };

export const VERSION: string = manifest.version;

/** An attribute near the top of each page and picture that bmad-lint draws. */
export const GENERATOR_MARK = 'data-generator="bmad-lint"';
