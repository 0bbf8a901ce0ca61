import { type AgentDefinition, type AgentProfile, isMisspelt } from '../../src/formats/index.js';
import { defineComponentRule, type Problem, type Rule, type Scope } from '../../src/lint/index.js';
import {
  type DataNode,
  entryOf,
  isUnquotedPlaceholder,
  itemsAt,
  lineAround,
  nodeAt,
  quoteYaml,
  type SchemaProblem,
  schemaProblems,
  stringAt,
} from '../../src/syntax/index.js';
import { isTypo, memoizeWeak, unique } from '../../src/util/index.js';
import { classicAgent } from '../example-components.js';
import { TRIP_MODULE } from '../examples.js';
import { basisIfSelfInstalled } from '../install/subjects.js';
import { agentProfiles, basisIfReadByModel } from '../subjects.js';
import { unindentedParts } from './absent-part.js';

const BUILDER_KEY = /^sidecar-(?:folder|path)$/;

export const agentSchema: Rule = defineComponentRule({
  id: 'AGT-009',
  name: 'agent-schema',
  kind: 'validation',
  severity: 'error',
  summary: "An agent's definition does not fit its format's schema.",
  explanation:
    "For `*.agent.yaml` these are the checks of BMAD's `validate-agent-schema.js`, for v4 the shape of `commands` " +
    'and `dependencies`, and for a skill that of `[[agent.menu]]`. It is an error where the compiler would lose ' +
    'something: a value of the wrong type, a misspelled key, or a menu item with no target. What the compiler ' +
    'ignores is a note, such as an unknown key or another form of trigger. So is all but a misspelling in a ' +
    'module with a compiler or an installer of its own. A v4 agent gets a warning, or a note if its module has no ' +
    'manifest to build a bundle from.',
  examples: {
    shared: TRIP_MODULE,
    failing: {
      'src/agents/guide.agent.yaml': classicAgent('{ trigger: plan, description: Plan a trip, acton: Ask where to }'),
    },
    passing: {
      'src/agents/guide.agent.yaml': classicAgent('{ trigger: plan, description: Plan a trip, action: Ask where to }'),
    },
  },

  subjects: agentProfiles,
  *check(profile, scope) {
    const { form, definition } = profile;
    const validate = form.schema?.();
    // Lost indentation has one finding, and would have one here for each key that it displaces.
    if (!validate || (unindentedParts(profile).length > 0 && entryOf(definition.data, form.compiledFrom ?? ''))) return;
    const { source, data } = definition;
    const problems = schemaProblems(validate, data).filter((problem) => !isReportedElsewhere(problem, data));
    // A misspelled key is reported both as unknown and as missing. Keep only the first, which says more.
    const withUnknownKey = new Set(problems.filter(isUnknownKey).map(({ path }) => path));
    const incomplete = new Set(problems.filter(isMissingKey).map(({ path }) => path));
    for (const problem of problems) {
      const { path, message, hint } = problem;
      if (withUnknownKey.has(path) && isMissingKey(problem)) continue;
      const hasSuggestion =
        typeof hint === 'object' && (!isUnknownKey(problem) || isTypo(source.slice(problem), hint.meant));
      // If most agents use the same keys in place of BMAD's, the module has a compiler of its own.
      const isDialect =
        isUnknownKey(problem) &&
        incomplete.has(path) &&
        !hasSuggestion &&
        extendedParts(scope).includes(partOf(problem));
      const own = isDialect ? 'own-schema' : basisOf(problem, incomplete.has(path) || hasSuggestion, definition);
      const hasOwnCompiler = form.compiledFrom && !hasSuggestion;
      const basis = (hasOwnCompiler ? basisIfSelfInstalled(scope) : undefined) ?? own ?? basisIfReadByModel(scope);
      yield {
        file: source.path,
        span: problem,
        message,
        hint,
        basis,
        subject: message.replace(/\[\d+\]/g, ''),
        ...unquotedColon(problem, definition),
      };
    }
    if (form.compiledFrom) yield* classicAgentProblems(profile, scope);
  },
});

function isMissingKey({ keyword }: SchemaProblem): boolean {
  return keyword === 'required' || keyword === 'not';
}

function isUnknownKey({ keyword }: SchemaProblem): boolean {
  return keyword === 'additionalProperties';
}

/** The installer does not run BMAD's schema, so some agents that it rejects still install and run. */
function basisOf(
  problem: SchemaProblem,
  hidesKnownKey: boolean,
  { source, data }: AgentDefinition,
): string | undefined {
  if (isUnknownKey(problem) && BUILDER_KEY.test(source.slice(problem))) return 'ignored-key';
  // The compiler ignores an unknown key, so it breaks the agent only if it is a misspelling of a known one.
  if (isUnknownKey(problem) && !hidesKnownKey) return 'ignored-key';
  // The compiler accepts a trigger of any form, and the items that show the menu or exit need no target.
  const node = nodeOf(problem, data);
  const isHarmless = problem.path.endsWith('.trigger')
    ? problem.keyword === 'pattern' && stringAt(node)?.trim()
    : problem.keyword === 'not' && /^\*?(?:help|menu|exit|dismiss)$/.test(stringAt(node, 'trigger') ?? '');
  return isHarmless ? 'schema-only' : undefined;
}

const partOf = ({ path }: SchemaProblem): string => path.replace(/\[\d+\]/g, '');

/** The parts in which most agents have keys that the compiler does not know. Those keys are meant for another tool. */
const extendedParts = memoizeWeak((scope: Scope): string[] => {
  const agents = agentProfiles(scope).filter(({ form }) => form.compiledFrom);
  const parts = agents.flatMap(({ form, definition }) => {
    const validate = form.schema?.();
    return unique((validate ? schemaProblems(validate, definition.data) : []).filter(isUnknownKey).map(partOf));
  });
  const isUsual = (count: number): boolean => count > 2 && 2 * count > agents.length;
  return unique(parts).filter((part) => isUsual(parts.filter((other) => other === part).length));
});

/** Explains a list item that was meant as a sentence but has a colon, which makes YAML read it as a map. */
function unquotedColon(problem: SchemaProblem, { source, data }: AgentDefinition): Pick<Problem, 'hint' | 'fix'> {
  const node = nodeOf(problem, data);
  const wantsText = problem.keyword === 'type' && problem.message.endsWith(' must be text.');
  if (!wantsText || node?.type !== 'map' || node.flow || source.language === 'toml') return {};
  const { start, end } = lineAround(source.text, node.start);
  if (node.end > end || !/^ *- +$/.test(source.text.slice(start, node.start))) return {};
  const written = source.text.slice(node.start, end).trimEnd();
  const edits = [{ start: node.start, end: node.start + written.length, text: quoteYaml(written) }];
  return {
    hint: 'A value that holds a colon followed by a space needs quotes.',
    fix: written.includes(' #') ? undefined : { description: 'Quote the value', edits },
  };
}

function nodeOf({ path }: SchemaProblem, data: DataNode | undefined): DataNode | undefined {
  return nodeAt(data, ...path.split(/[.[\]]+/).filter(Boolean));
}

/** Unquoted placeholders are reported by SYN-006. */
function isReportedElsewhere(problem: SchemaProblem, data: DataNode | undefined): boolean {
  return problem.keyword === 'type' && isUnquotedPlaceholder(nodeOf(problem, data));
}

/** The checks on `*.agent.yaml` that a JSON schema cannot express. */
function* classicAgentProblems(profile: AgentProfile, scope: Scope): Iterable<Problem> {
  const { file } = profile.agent;
  for (const item of itemsAt(profile.definition.data, 'agent', 'menu')) {
    const code = /^([A-Z]{1,3}) or fuzzy match on /.exec(stringAt(item, 'trigger') ?? '')?.[1];
    const description = stringAt(item, 'description');
    if (code === undefined || !description?.trim() || description.startsWith(`[${code}]`)) continue;
    const message = `The description must start with [${code}], the code in its trigger.`;
    yield { file, span: nodeAt(item, 'description'), message, basis: 'schema-only' };
  }
  const metadata = nodeAt(profile.definition.data, 'agent', 'metadata');
  if (metadata?.type !== 'map' || declaresSidecar(profile) || isMisspelt(metadata, 'hasSidecar')) return;
  const siblings = agentProfiles(scope).filter((other) => other.form.compiledFrom && other !== profile);
  const isUsual = siblings.length > 1 && 2 * siblings.filter(declaresSidecar).length > siblings.length;
  yield {
    file,
    span: profile.identity?.span,
    message: 'agent.metadata lacks the key hasSidecar, which BMAD 6.0 requires.',
    hint: `Add hasSidecar: ${profile.agent.sidecar !== undefined}.`,
    basis: isUsual ? 'unlike-siblings' : 'schema-only',
  };
}

function declaresSidecar({ definition }: AgentProfile): boolean {
  return nodeAt(definition.data, 'agent', 'metadata', 'hasSidecar') !== undefined;
}
