import type { Problem, Scope } from '../src/lint/index.js';
import { type Document, entryOf } from '../src/syntax/index.js';
import { guess } from '../src/util/index.js';

const BUILT_IN_TOOLS: readonly string[] =
  `Agent AskUserQuestion Bash BashOutput Edit ExitPlanMode Glob Grep KillShell LS
MultiEdit NotebookEdit NotebookRead Read Skill SlashCommand Task TodoWrite WebFetch WebSearch Write`.split(/\s/);
const MCP_TOOL = /^mcp__[\w-]+__[\w*-]+$/;

export function declaresTools(document: Document): boolean {
  return document.isSound && entryOf(document.data, 'tools') !== undefined;
}

/** `tools` is a list, or names with commas between them. A name may carry a restriction, as in `Bash(git *)`. */
export function* unknownTools(document: Document, { config }: Scope): Iterable<Problem> {
  const declared = entryOf(document.data, 'tools')?.value;
  const known = [...BUILT_IN_TOOLS, ...config.tools];
  for (const node of declared?.type === 'list' ? declared.items : [declared]) {
    if (node?.type !== 'scalar' || typeof node.value !== 'string') continue;
    for (const name of node.value.replace(/\([^()]*\)/g, '').match(/[^\s,]+/g) ?? []) {
      if (name === '*' || known.includes(name) || MCP_TOOL.test(name)) continue;
      const hint = guess(name, known) ?? 'If it is one, list it under `tools` in .bmad-lint.yaml.';
      yield { file: document.path, span: node, message: `${name} is not a known tool.`, hint };
    }
  }
}
