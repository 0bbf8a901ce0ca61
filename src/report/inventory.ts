import { type Agent, type AgentType, agentTypeOf, type Layout, type Module, type Workflow } from '../formats/index.js';
import type { Documents } from '../syntax/index.js';
import { alignColumns, type Display, fits, folderOf, groupBy, plural, printable } from '../util/index.js';

export interface Inventory {
  readonly name: string;
  readonly path: string;
  readonly layout: Layout;
  readonly installed: boolean;
  readonly files: number;
  readonly agents: readonly (Pick<Agent, 'name' | 'file'> & { readonly type: AgentType })[];
  readonly workflows: readonly (Pick<Workflow, 'name' | 'file' | 'format'> & { readonly steps: readonly string[] })[];
  /** Each is also among the agents or the workflows. */
  readonly skills: readonly { readonly name: string; readonly file: string }[];
}

export function inventoryOf(module: Module, documents: Documents): Inventory {
  const { name, root, layout, installed, sources, allAgents, workflows, skills } = module;
  return {
    name,
    path: root || '.',
    layout,
    installed,
    files: sources.length,
    agents: allAgents.map((agent) => ({
      name: agent.name,
      file: agent.file,
      type: agentTypeOf(agent, module, documents),
    })),
    workflows: workflows.map(({ name, file, format, steps }) => ({
      name,
      file,
      format,
      steps: steps.map((step) => step.file),
    })),
    skills: skills.map(({ name, file }) => ({ name, file })),
  };
}

export function prettyInventory(modules: readonly Inventory[], { colors, width }: Display): string {
  const blocks = modules.map(({ name, path, layout, installed, files, agents, workflows }) => {
    const facts = [layout, ...(installed ? ['installed'] : []), plural(files, 'file')].join(', ');
    const rows = [
      ...agents.map((agent) => ['agent', agent.name, agent.type, agent.file]),
      ...workflows.map(({ name, format, steps, file }) => [
        'workflow',
        name,
        steps.length > 0 ? `${format}, ${plural(steps.length, 'step')}` : format,
        file,
      ]),
    ];
    const title = `${colors.bold(printable(name))}  ${printable(path)}  ${colors.dim(`(${facts})`)}`;
    return [
      title,
      ...componentLines(
        rows.map((row) => row.map(printable)),
        width,
      ),
    ].join('\n');
  });
  return `${blocks.join('\n\n')}\n`;
}

/** Each row ends in a file. Where those do not fit, the rows stand under the folders that hold them. */
function componentLines(rows: readonly (readonly string[])[], width: number): string[] {
  const whole = alignColumns(rows).map((line) => `  ${line}`);
  if (whole.every((line) => fits(line, width))) return whole;
  const holderOf = ([, name, , file = '']: readonly string[]): string =>
    folderOf(file.includes(`${name}/`) ? file.slice(0, file.lastIndexOf(`${name}/`) + 1) : file);
  const lines = alignColumns(
    rows.map(([kind, name = '', facts = '']) => [`    ${kind}`, name, facts]),
    width,
  );
  return [...groupBy(rows.keys(), (index) => holderOf(rows[index] ?? []))].flatMap(([folder, members]) => [
    `  ${folder || '.'}/`,
    ...members.map((index) => lines[index] ?? ''),
  ]);
}
