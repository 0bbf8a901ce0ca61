import { type Command, Option } from 'commander';
import { configOption, formatOption, verboseOption } from '../options.js';
import { withLockOptions } from './recovery.js';

export function declareRelease(program: Command): void {
  const release = program
    .command('release')
    .description("raise a module's version and date its changelog, as one commit with no tag")
    .argument('[version]', 'the version, or patch, minor or major (default: what the changes call for)')
    .addOption(new Option('--bump <size>', 'how far to raise it').choices(['patch', 'minor', 'major', 'auto']))
    .option('--module <name>', 'release only this module, and those that share its version')
    .option('--base <ref>', 'the last release (default: its tag, or the commit that set the version)')
    .option('-m, --message <text>', "the commit's subject (default: chore(release): VERSION)")
    .option('--dry-run', 'show the diff, and write nothing')
    .option('-y, --yes', 'go ahead with a version that is too small for a breaking change')
    .option('--no-commit', 'stop at staging')
    .option('--allow-dirty', 'take along uncommitted changes in the files that change, and leave out the rest')
    .option('--force-save', 'go ahead despite new errors; this is logged');
  withLockOptions(release)
    .addOption(formatOption('pretty', 'json'))
    .addOption(verboseOption())
    .addOption(configOption())
    .action(async (version, flags) => {
      process.exitCode = await (await import('../commands/release.js')).runRelease(version, flags);
    });
}
