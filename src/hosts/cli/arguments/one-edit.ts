import { type Command, Option } from 'commander';
import type { OperationName } from '../../../refactor/index.js';
import { withApplyOptions } from './apply-plan.js';
import { moduleOption, TARGET, TARGET_OR_VALUE } from './references.js';

/** The commands that apply a plan of one operation. Each option of their own is a field of that operation. */
export function declareOneEdit(program: Command): void {
  declareNew(program);
  const declare = (op: OperationName, description: string): Command =>
    program
      .command(op)
      .description(description)
      .action(async (...given: unknown[]) => {
        const command = given.at(-1) as Command;
        process.exitCode = await (await import('../commands/one-edit.js')).runOneEdit(op, command.args, command.opts());
      });
  const declareOn = (op: OperationName, description: string, target: string = TARGET): Command =>
    declare(op, description).argument('<target>', target);
  const commands = [
    declareOn('rename', 'rename a skill, agent, workflow or file, and all that refers to it', TARGET_OR_VALUE).argument(
      '<new-name>',
      "for many at once, a pattern: rename 'skill:old-*' 'new-*'",
    ),
    declareOn('move', 'move a skill, agent, workflow or file, and mend all that refers to it').argument(
      '<to>',
      'a folder, or module:CODE',
    ),
    declareOn('remove', 'delete a skill, agent, workflow or file, with its registrations', TARGET_OR_VALUE)
      .option('--replace-with <target>', 'point what refers to it at this successor')
      .addOption(
        new Option('--references <action>', 'what to do with what still refers to it').choices([
          'refuse',
          'remove',
          'keep',
        ]),
      ),
    declareOn('merge', 'join two steps that follow each other', 'a step').argument(
      '[other]',
      'its neighbour (default: the next step)',
    ),
    declareOn('split', 'move a heading of a step, and all below it, into a new step', 'a step')
      .argument('<heading>', 'the words of the heading')
      .option('--to <name>', "the new step's name (default: made from the heading)"),
    declareOn(
      'add',
      'make a new skill, agent, workflow, setting or key, and register it',
      'agent:NAME, workflow:NAME, skill:NAME, step:WORKFLOW/NAME, setting:NAME, key:SKILL/KEY or loop:NAME',
    )
      .option('--title <text>', 'its title')
      .option('--description <text>', 'what it is for')
      .option('--content <text>', 'its Markdown')
      .option('--after <step>', 'the step that a new step follows')
      .option('--before <step>', 'the step that a new step precedes')
      .option('--agent <name>', 'the agent whose menu gets a new workflow or skill')
      .option('--prompt <text>', 'the question that asks for a new setting')
      .option('--default <value>', 'the default of a new setting or key'),
    declare('migrate', 'convert a classic module to skills, which current BMAD installs')
      .addOption(new Option('--to <format>', 'the format to convert it to').choices(['skills']).makeOptionMandatory())
      .option('--prefix <word>', "what each skill's name starts with (default: the module's code)"),
  ];
  for (const command of commands) {
    command
      .option(
        '--with <key=value>',
        'any other field of the operation; may be repeated',
        (pair, pairs: string[] = []) => [...pairs, pair],
      )
      .addOption(moduleOption())
      .option('--reason <text>', 'why, for the changelog and the audit record')
      .option('--confirm <answer>', 'the confirmation that a risky change asks for');
    withApplyOptions(command);
  }
}

function declareNew(program: Command): void {
  const command = program
    .command('new')
    .description('start a module that current BMAD installs, with a first skill')
    .argument(
      '[code]',
      "a short word for the module, such as trip; a terminal asks for it and for what flags don't give",
    )
    .option('--name <text>', 'the name that its users see')
    .option('--description <text>', 'what it is for')
    .option('--author <text>', 'who makes it')
    .option('--skill <name>', 'its first skill (default: CODE-start)')
    .addOption(new Option('--layout <format>', 'skills for BMAD 6, or bmod for BMAD 7').choices(['skills', 'bmod']))
    .option('--folder <path>', 'where its skills go (default: skills, or CODE beside other modules)')
    .option('--source <source>', 'where BMAD 7 looks for updates (default: the remote origin, if on GitHub)')
    .option('--reason <text>', 'why, for the changelog and the audit record')
    .action(async (code, flags) => {
      process.exitCode = await (await import('../commands/new.js')).runNew(code, flags);
    });
  withApplyOptions(command);
}
