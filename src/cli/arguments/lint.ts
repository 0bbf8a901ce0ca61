import type { Command } from 'commander';
import { configOption, formatOption, presetOption, wholeNumber } from '../options.js';

export function declareLint(program: Command): void {
  program
    .argument('[path...]', 'lint only the modules that hold these paths')
    .addOption(formatOption('pretty', 'json'))
    .option('--output <file>', 'write the report to a file')
    .addOption(presetOption())
    .addOption(configOption())
    .option('--max-warnings <count>', 'exit 1 when there are more warnings than this', wholeNumber)
    .option('--quiet', 'list errors only')
    .option('--notes', 'list notes too')
    .action(async (paths, flags) => {
      const { runLint } = await import('../commands/lint.js');
      process.exitCode = await runLint(paths, flags);
    });
}
