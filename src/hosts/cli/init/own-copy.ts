import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { sep } from 'node:path';
import { cleanText } from '../../../syntax/index.js';
import { UserError } from '../../../util/index.js';
import { inPackage } from '../../package-home.js';

/** The running bmad-lint. */
export interface OwnCopy {
  /** Absolute, with `/`. Absent inside one of Yarn's archives, where only Yarn can read it. */
  readonly cli: string | undefined;
  /** The `OWNER/NAME` on GitHub, which the release workflow writes into the package. */
  readonly releasedFrom: string | undefined;
  /** The major version of pnpm, if that started it. */
  readonly pnpm: string | undefined;
  /** All that the Action runs, as a `.tar.gz`. */
  packAction(): Uint8Array;
  /** The text of the skill for coding agents. */
  skill(): string;
}

export function ownCopy(): OwnCopy {
  const home = inPackage('');
  const { repository } = JSON.parse(readFileSync(inPackage('package.json'), 'utf8'));
  const cli = inPackage('dist/cli.cjs').replaceAll(sep, '/');
  return {
    cli: cli.includes('.zip/') ? undefined : cli,
    releasedFrom: /^github:([\w.-]+\/[\w.-]+)$/.exec(repository)?.[1],
    pnpm: /^pnpm\/(\d+)/.exec(process.env.npm_config_user_agent ?? '')?.[1],
    skill: () => cleanText(readFileSync(inPackage('skills/bmad-lint/SKILL.md'))),
    packAction() {
      const args = ['-czf', '-', '--exclude', 'dist/types', 'action.yml', 'LICENSE', 'dist'];
      const { status, stdout, stderr, error } = spawnSync('tar', args, { cwd: home, maxBuffer: 2 ** 26 });
      if (status === 0) return stdout;
      throw new UserError(
        `tar cannot pack ${home} for the workflow: ${error?.message ?? stderr.toString().trim()}`,
        'Nothing was changed. Add bmad-lint to package.json, and run init again.',
      );
    },
  };
}
