import { CODEX_FOLDER, isCodex } from '../../src/formats/v4/index.js';
import { defineComponentRule, type Problem, type Rule } from '../../src/lint/index.js';
import type { Document, Span } from '../../src/syntax/index.js';
import { baseName, guess, joinPath, stemOf } from '../../src/util/index.js';
import { lines } from '../examples.js';
import { brokenWhere } from '../references/broken.js';
import { documentsOf } from '../subjects.js';
import { codexWorkflow, ROUTE_SECTION } from './examples.js';

const TEMPLATE_LIST = /^[ \t]+templates:.*(?:\n[ \t]+[-#].*)+/gm;
const LIST_ITEM = /^[ \t]+- ["']?([\w.-]+)(?=["']?[ \t]*(?:#|$))/gm;
const TEMPLATE_PATH = /(?<![\w./-])[\w./-]+\/templates\/([\w.-]*\w)/g;

interface Use extends Span {
  readonly file: string;
  readonly text: string;
}

export const missingCodexTemplate: Rule = defineComponentRule({
  id: 'ELI-016',
  name: 'missing-codex-template',
  kind: 'validation',
  severity: 'error',
  tags: ['references'],
  summary: 'A template that a CODEX workflow or agent names does not exist.',
  explanation:
    "A workflow step cannot make its document, or stop at its checkpoints, without the template. One that is only listed in an agent's dependencies is a warning.",
  examples: {
    shared: { '.codex/templates/route-template.yaml': lines(...ROUTE_SECTION) },
    failing: codexWorkflow('template: rout-template.yaml'),
    passing: codexWorkflow('template: route-template.yaml'),
  },
  subjects: ({ module }) => (isCodex(module) ? [module] : []),
  *check(module, scope) {
    const { files } = scope.project;
    const agentFiles = module.agents.map(({ file }) => file);
    const referenced = brokenWhere((_, holder) => holder === 'codex-template-key')(scope);
    const inSteps = referenced.filter(({ file }) => !agentFiles.includes(file));
    const listed = [...referenced, ...documentsOf(scope, agentFiles).flatMap(listedTemplates)]
      .filter(
        (use, index, all) => all.findIndex(({ file, start }) => file === use.file && start === use.start) === index,
      )
      .filter(({ text }) => !inSteps.some((used) => stemOf(used.text) === stemOf(text)))
      // An agent will find a template of that name elsewhere in the project.
      .filter(({ text }) =>
        ['', '.yaml', '.yml', '.md'].every((extension) => files.named(text + extension).length === 0),
      );
    const known = files.below(joinPath(module.root, 'templates')).map(baseName);
    const report = (use: Use): Problem => ({
      file: use.file,
      span: use,
      message: `The template ${use.text} does not exist.`,
      hint: guess(baseName(use.text), known),
    });
    yield* inSteps.map(report);
    for (const use of listed) yield { ...report(use), basis: 'listed' };
  },
});

/** Read from the text, because the YAML in CODEX's agents is often not valid, and then has no references. */
function listedTemplates({ path: file, text: source }: Document): Use[] {
  const listed = [...source.matchAll(TEMPLATE_LIST)].flatMap((list) =>
    [...list[0].matchAll(LIST_ITEM)].map(({ 0: whole, 1: text = '', index }) => {
      const end = list.index + index + whole.length;
      return { file, text, start: end - text.length, end };
    }),
  );
  // The agent may say itself that one is kept in the user's project.
  const places = [...source.matchAll(TEMPLATE_PATH)].filter(([path]) => !path.includes(CODEX_FOLDER));
  return listed.filter(({ text }) => !places.some(([, name]) => name === text));
}
