import type { Command } from 'commander';
import { configOption, formatOption, verboseOption } from '../options.js';

export function declareBreaking(program: Command): void {
  program
    .command('breaking')
    .description("list what has changed for a module's users since a release")
    .argument('[path...]', 'compare only the modules that hold these paths')
    .option('--base <ref>', 'the release to compare with (default: the newest version tag)')
    .addOption(verboseOption())
    .addOption(formatOption('pretty', 'json', 'markdown'))
    .addOption(configOption())
    .addHelpText('after', '\nIt exits with 1 if the version does not admit a breaking change.')
    .action(async (paths, flags) => {
      process.exitCode = await (await import('../commands/breaking.js')).runBreaking(paths, flags);
    });
}
