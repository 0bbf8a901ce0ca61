import { type Command, Option } from 'commander';
import { configOption, formatOption, presetOption, verboseOption } from '../options.js';
import { planHelp } from '../plan-help.js';

export function declareApplyPlan(program: Command): void {
  withApplyOptions(program.command('apply-plan'))
    .description('make the edits in plans, and all that follows from them, as one commit')
    .usage('[options] <plan...>')
    .argument('[plan...]', 'YAML or JSON files, or - for standard input')
    .addHelpText('after', planHelp)
    .action(async (plans: string[], flags) => {
      const { runApplyPlan } = await import('../commands/apply-plan.js');
      process.exitCode = await runApplyPlan(plans, flags);
    });
}

export function withApplyOptions(command: Command): Command {
  return command
    .option('--dry-run', 'show the diff, the findings and the answers needed; write and ask nothing')
    .addOption(
      new Option('--diff <view>', 'how to show the changes').choices([
        'unified',
        'side-by-side',
        'semantic',
        'summary',
      ]),
    )
    .addOption(verboseOption())
    .option('-y, --yes', 'answer all confirmations, but not the elicitation gate')
    .addOption(new Option('--mode <mode>', 'how the elicitation gate stops').choices(['interactive', 'batch', 'yolo']))
    .addOption(new Option('--batch', 'the same as --mode batch').implies({ mode: 'batch' }).conflicts('yolo'))
    .addOption(new Option('--yolo', 'skip the elicitation gate, and log each bypass').implies({ mode: 'yolo' }))
    .addOption(
      new Option('--bump <size>', "how far to raise the module's version (default: plans.bump, or none)").choices([
        'none',
        'patch',
        'minor',
        'major',
        'auto',
      ]),
    )
    .option('--force-save', 'apply a plan that adds errors, and log that')
    .option('--allow-dirty', 'take along uncommitted changes in the files that the plan changes')
    .option('--no-commit', 'stop at staging')
    .option('--wait', 'queue behind a run that holds the lock')
    .option('--force-lock', 'take the lock from another run, and log that')
    .addOption(formatOption('pretty', 'json'))
    .addOption(presetOption())
    .addOption(configOption());
}
