import { existsSync } from 'node:fs';
import { Command } from 'commander';
import { didYouMean, fitted, VERSION } from '../../util/index.js';
import { inPackage } from '../package-home.js';
import { declareAction } from './arguments/action.js';
import { declareApplyPlan } from './arguments/apply-plan.js';
import { declareBreaking } from './arguments/breaking.js';
import { declareCatalogue } from './arguments/catalogue.js';
import { declareEdit } from './arguments/edit.js';
import { declareGate } from './arguments/gate.js';
import { declareInit } from './arguments/init.js';
import { declareLint } from './arguments/lint.js';
import { declareLsp } from './arguments/lsp.js';
import { declareOneEdit } from './arguments/one-edit.js';
import { declareRecovery } from './arguments/recovery.js';
import { declareReferences } from './arguments/references.js';
import { declareRelease } from './arguments/release.js';
import { columnsOf } from './output.js';

/** `arguments/` declares each command, and all but lint import their code from `commands/` only when they run. */
export function createProgram(): Command {
  const program: Command = new Command('bmad-lint')
    .description('Checks BMAD modules for broken references, endless loops and skipped checkpoints.')
    .version(VERSION)
    .usage('[options] [path...]\n       bmad-lint <command> [options]')
    .enablePositionalOptions()
    .helpCommand(true)
    .showHelpAfterError('See `bmad-lint --help`.')
    .addHelpText('after', '\nExit codes: 0 no errors, 1 errors found, 2 could not run, 3 waiting for a person.')
    .addHelpText('after', () => `The manual is in ${inPackage('docs')}.`)
    .hook('preSubcommand', refuseLeadingFlags)
    .configureOutput({
      writeOut: (text) => process.stdout.write(fitted(text, columnsOf(process.stdout))),
      writeErr: (text) => process.stderr.write(fitted(text, columnsOf(process.stderr))),
      outputError: (text, write) => write(mistypedCommand(program) ?? text),
      getOutHelpWidth: () => (Number.isFinite(columnsOf(process.stdout)) ? columnsOf(process.stdout) : 80),
    })
    .exitOverride();
  declareLint(program);
  declareCatalogue(program);
  declareReferences(program);
  declareBreaking(program);
  declareInit(program);
  declareApplyPlan(program);
  declareOneEdit(program);
  declareEdit(program);
  declareRecovery(program);
  declareRelease(program);
  declareGate(program);
  declareLsp(program);
  declareAction(program);
  return program;
}

/** Refuses options before a command's name. Commander would ignore them, so `--dry-run apply-plan` would write. */
function refuseLeadingFlags(program: Command, command: Command): void {
  const given = program.options.filter((option) => program.getOptionValueSource(option.attributeName()) === 'cli');
  const flag = given.find(({ long }) => long !== '--no-cache')?.long;
  if (flag) program.error(`error: ${flag} stands before ${command.name()}. A command's options go after its name.`);
}

/** A mistyped command arrives as a path to lint, and Commander would blame its options. */
function mistypedCommand({ args: [word], commands }: Command): string | undefined {
  const names = commands.map((command) => command.name());
  if (word === undefined || !/^[a-z][a-z-]*$/.test(word) || [...names, 'help'].includes(word) || existsSync(word))
    return undefined;
  return `error: ${word} is neither a path nor a command. ${didYouMean(word, names) ?? ''}`.trimEnd().concat('\n');
}
