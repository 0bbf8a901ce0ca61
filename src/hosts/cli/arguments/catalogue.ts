import type { Command } from 'commander';
import { configOption, formatOption, presetOption } from '../options.js';

export function declareCatalogue(program: Command): void {
  program
    .command('modules')
    .description('list the modules, with their agents and workflows')
    .argument('[path...]', 'list only the modules that hold these paths')
    .option('--installed', "show what BMAD's installer would install of each, and what it would leave out")
    .addOption(formatOption('pretty', 'json'))
    .addOption(configOption())
    .action(async (paths, flags) => (await import('../commands/modules.js')).runModules(paths, flags));
  program
    .command('rules')
    .description('list the rules, with the severity that each has here')
    .option('--test', "run the failing and passing examples of the team's own rules")
    .addOption(formatOption('pretty', 'json'))
    .addOption(presetOption())
    .addOption(configOption())
    .action(async (flags) => {
      process.exitCode = await (await import('../commands/rules.js')).runRules(flags);
    });
  program
    .command('explain')
    .description('describe one rule, with a failing and a passing example')
    .argument('<rule>', 'its id or its name')
    .addOption(configOption())
    .addOption(formatOption('pretty', 'json'))
    .action(async (rule, flags) => (await import('../commands/rules.js')).runExplain(rule, flags));
}
