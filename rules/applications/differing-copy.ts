import { isBinding } from '../../src/facts/index.js';
import { type Copy, isUpstream, provenanceOf } from '../../src/formats/index.js';
import { defineComponentRule, type Problem, type Rule, type Scope } from '../../src/lint/index.js';
import { referencesIn } from '../../src/project/index.js';
import { Document, lineAround, type Span } from '../../src/syntax/index.js';
import { joinPath, relativePath } from '../../src/util/index.js';
import { skillFile } from '../examples.js';
import { isBroken, reportBroken } from '../references/broken.js';
import { copiesOf, filesOfCopy } from './copies.js';
import { APPLICATION, INSTALLED_SKILL } from './examples.js';

const HINT = 'Each tool runs its own copy, so make them the same.';

export const differingCopy: Rule = defineComponentRule({
  id: 'APP-002',
  name: 'differing-copy',
  kind: 'validation',
  severity: 'warning',
  summary: 'One tool’s copy of a skill, agent or task differs from another copy.',
  explanation:
    'The installer gives each tool a copy, and only one of them is linted in full. When an edit reaches one copy alone, people who use different tools run different instructions. A missing or spare file is a warning, and a difference in the text a note. A dead reference that only the differing copy has is reported here too, as an error if it would be one in the original.',
  examples: {
    shared: { ...APPLICATION, '.agents/skills/plan/SKILL.md': INSTALLED_SKILL },
    failing: { '.claude/skills/plan/SKILL.md': skillFile('plan', 'Ask when.') },
    passing: {},
  },
  subjects: copiesOf,
  *check(copy, scope) {
    const pairs = filesOfCopy(scope, copy);
    for (const pair of pairs) yield* differences(pair, scope);
    const lacking = scope.component.sources
      .filter((file) => file.startsWith(`${copy.original}/`) && !pairs.some(({ original }) => original === file))
      .map((file) => relativePath(copy.original, file))
      // The installer leaves its own input out of a tool's copy.
      .filter((file) => file !== 'bmad-skill-manifest.yaml');
    if (lacking.length === 0) return;
    const [first = ''] = lacking;
    const isOwn = !isUpstream(scope.project, joinPath(copy.original, first));
    yield {
      file: isOwn ? joinPath(copy.original, first) : (pairs[0]?.path ?? copy.path),
      message: `The copy in ${copy.path} lacks ${first}${lacking.length > 1 ? ` and ${lacking.length - 1} more` : ''}.`,
      hint: HINT,
    };
  },
});

function* differences({ path, original }: Copy, scope: Scope): Iterable<Problem> {
  const { project, module } = scope;
  if (module.roleOf(original) === 'unchecked') return;
  if (!project.files.isFile(original)) {
    yield { file: path, message: `This file has no counterpart at ${original}.`, hint: HINT };
    return;
  }
  const [copy, twin] = [project.documents.get(path), project.documents.get(original)];
  // v4's installer puts a few lines above each copy.
  const hasHeader = module.install === undefined;
  if (!copy || !twin || (hasHeader ? copy.text.endsWith(twin.text) : copy.text === twin.text)) return;
  const isTwinEdited = provenanceOf(project, original) === 'edited' && (hasHeader || isUpstream(project, path));
  const [blamed, other] = isTwinEdited ? [twin, copy] : [copy, twin];
  yield {
    file: blamed.path,
    span: differingLine(blamed.text, other.text, hasHeader),
    message: `This file differs from its counterpart, ${other.path}.`,
    hint: HINT,
    // Copies are often adapted to their tool. What the difference breaks is reported below.
    basis: 'differs',
  };
  if (!isTwinEdited) yield* newlyBroken(copy, twin, scope);
}

function differingLine(text: string, other: string, fromEnd: boolean): Span {
  const at = (whole: string, index: number): string | undefined => whole.at(fromEnd ? -1 - index : index);
  let same = 0;
  while (same < text.length - 1 && at(text, same) === at(other, same)) same += 1;
  return lineAround(text, fromEnd ? Math.max(0, text.length - 1 - same) : same);
}

/** The dead references that only the copy has. It is resolved as though it were in the original's place. */
function newlyBroken(copy: Document, twin: Document, scope: Scope): Problem[] {
  const { project, module } = scope;
  return referencesIn({ project, module, document: new Document(twin.path, copy.text, copy.bytes) })
    .filter(isBinding)
    .filter(isBroken)
    .filter(({ text }) => !twin.text.includes(text))
    .flatMap((reference) => [...reportBroken(reference, scope)])
    .map(({ fix: _, ...problem }) => ({ ...problem, file: copy.path }));
}
