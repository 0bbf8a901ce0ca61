import { type Command, Option } from 'commander';
import { runLint } from '../commands/lint.js';
import { configOption, formatOption, presetOption, verboseOption, wholeNumber } from '../options.js';
import { asPreCommitMeans } from '../pre-commit.js';

export function declareLint(program: Command): void {
  program
    .argument('[path...]', 'lint only the modules that hold these paths')
    .addOption(new Option('--staged', 'report what the staged changes introduce').conflicts(['changed', 'base']))
    .option('--changed', 'report what this branch and the working tree introduce')
    .addOption(
      new Option('--base <ref>', 'what --changed compares with, in place of the default branch').implies({
        changed: true,
      }),
    )
    .option('--all', 'with --staged or --changed, report older findings too')
    .option('--fix', 'mend what has one right answer, in the working tree')
    .addOption(new Option('--dry-run', 'show what --fix would change, and write nothing').implies({ fix: true }))
    .addOption(
      new Option('--watch', 'report again after each change').conflicts(['staged', 'changed', 'base', 'fix', 'dryRun']),
    )
    .addOption(formatOption('pretty', 'json', 'sarif', 'github', 'gitlab', 'markdown'))
    .option('--output <file>', 'write the report to a file')
    .option('--sarif <file>', 'also write a SARIF report to a file')
    .addOption(presetOption())
    .addOption(configOption())
    .option('--max-warnings <count>', 'exit 1 when there are more warnings than this', wholeNumber)
    .option('--quiet', 'list errors only')
    .option('--notes', 'list notes too')
    .addOption(verboseOption())
    .option('--upstream', "report faults in the files that BMAD's installer put there")
    .option('--no-cache', 'neither read nor write the cache')
    .action(async (paths, flags) => {
      process.exitCode = await runLint(
        paths,
        asPreCommitMeans(flags),
        program.commands.map((command) => command.name()),
      );
    });
}
