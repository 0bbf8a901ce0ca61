import { type Command, Option } from 'commander';
import { configOption, formatOption, verboseOption } from '../options.js';

export const TARGET = 'a name, a path, or agent:NAME, workflow:NAME, skill:NAME, step:WORKFLOW/NAME or module:CODE';
export const TARGET_OR_VALUE: string = `${TARGET}; also setting:NAME or key:SKILL/KEY`;

export const moduleOption = (): Option =>
  new Option('--module <name>', 'the module to look in, when a name is not unique');

export function declareReferences(program: Command): void {
  program
    .command('refs')
    .description('list what refers to a skill or file, and what it refers to')
    .argument('[target]', TARGET_OR_VALUE)
    .option('--unjudged', 'list the dead paths and names that are taken for harmless, and why')
    .option('--why', 'say why each place counts as a reference')
    .addOption(verboseOption())
    .addOption(moduleOption())
    .addOption(formatOption('pretty', 'json'))
    .addOption(configOption())
    .action(async (target, flags) => (await import('../commands/refs.js')).runRefs(target, flags));
  program
    .command('graph')
    .description("draw a workflow's steps, a module's agents and workflows, or the modules")
    .argument('[target]', TARGET)
    .addOption(moduleOption())
    .addOption(formatOption('mermaid', 'html', 'svg', 'dot', 'json'))
    .option(
      '--base <ref>',
      'with html or svg, mark what has been added, removed and broken since this branch or commit',
    )
    .option('--output <file>', 'write the graph to a file')
    .addOption(configOption())
    .action(async (target, flags) => (await import('../commands/graph.js')).runGraph(target, flags));
  program
    .command('cost')
    .description("estimate how much of an agent's context each skill, workflow and agent takes")
    .argument('[target]', TARGET)
    .option('--files', 'list every file that was counted')
    .addOption(verboseOption())
    .addOption(moduleOption())
    .addOption(formatOption('pretty', 'json'))
    .addOption(configOption())
    .action(async (target, flags) => (await import('../commands/cost.js')).runCost(target, flags));
}
