import { type Command, Option } from 'commander';
import { configOption, formatOption } from '../options.js';

export function declareRecovery(program: Command): void {
  const recover = program
    .command('recover')
    .description('say what a transaction that was killed left behind, and finish or reverse it')
    .addOption(new Option('--rollback', 'go back to the state before it').conflicts('complete'))
    .option('--complete', 'go on to the state after it');
  withLockOptions(recover)
    .addOption(formatOption('pretty', 'json'))
    .action(async (flags) => {
      const { runRecover } = await import('../commands/recover.js');
      process.exitCode = await runRecover(flags);
    });

  const undo = program
    .command('undo')
    .description('reverse a finished transaction as a new one')
    .argument('[id]', 'the transaction (default: the latest that still stands)')
    .option('--dry-run', 'list the files that would change, and write nothing')
    .option('--no-commit', 'stop at staging')
    .option('--allow-dirty', 'take along uncommitted changes in the files that change')
    .option('--force-save', 'go ahead despite new errors; this is logged')
    .option('--yolo', 'go ahead although it removes an `elicit: true`; this is logged');
  withLockOptions(undo)
    .addOption(formatOption('pretty', 'json'))
    .addOption(configOption())
    .action(async (id, flags) => {
      const { runUndo } = await import('../commands/undo.js');
      process.exitCode = await runUndo(id, flags);
    });
}

export function withLockOptions(command: Command): Command {
  return command
    .option('--wait', 'queue behind a run that holds the lock')
    .option('--force-lock', 'take the lock from a run that holds it');
}
