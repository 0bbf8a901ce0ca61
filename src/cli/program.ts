import { Command } from 'commander';
import { VERSION } from '../version.js';
import { declareAction } from './arguments/action.js';
import { declareApplyPlan } from './arguments/apply-plan.js';
import { declareCatalogue } from './arguments/catalogue.js';
import { declareEdit } from './arguments/edit.js';
import { declareGate } from './arguments/gate.js';
import { declareInit } from './arguments/init.js';
import { declareLint } from './arguments/lint.js';
import { declareRecovery } from './arguments/recovery.js';
import { declareReferences } from './arguments/references.js';

/** `arguments/` declares each command, and imports its code from `commands/` only when it runs. */
export function createProgram(): Command {
  const program = new Command('bmad-lint')
    .description('Checks BMAD modules for broken references, endless loops and skipped checkpoints.')
    .version(VERSION)
    .enablePositionalOptions()
    .showHelpAfterError('See `bmad-lint --help`.')
    .addHelpText('after', '\nExit codes: 0 no errors, 1 errors found, 2 could not run, 3 waiting for a person.')
    .exitOverride();
  declareLint(program);
  declareCatalogue(program);
  declareReferences(program);
  declareInit(program);
  declareApplyPlan(program);
  declareEdit(program);
  declareRecovery(program);
  declareGate(program);
  declareAction(program);
  return program;
}
