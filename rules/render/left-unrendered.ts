import { isUsed } from '../../src/facts/index.js';
import type { Skill } from '../../src/formats/index.js';
import {
  centralConfigOf,
  isRenderSource,
  type RenderToken,
  renderCallIn,
  renderTokensIn,
  SNAPSHOT_TARGET,
} from '../../src/formats/skills/index.js';
import { defineComponentRule, type Problem, type Rule, type Scope } from '../../src/lint/index.js';
import { spanAt } from '../../src/syntax/index.js';
import { baseName, isWithin, joinPath, relativePath } from '../../src/util/index.js';
import { lines } from '../examples.js';
import { foundPaths } from '../references/broken.js';
import { documentsOf, markdownPrompts } from '../subjects.js';
import { RENDERED_SKILL, workflowSaying } from './examples.js';

export const leftUnrendered: Rule = defineComponentRule({
  id: 'RND-002',
  name: 'left-unrendered',
  kind: 'validation',
  severity: 'warning',
  summary: "A token or a file does not go through BMAD's renderer, though the skill relies on that.",
  explanation:
    'Nothing fills in the tokens of `SKILL.md`, or of a skill that never runs a renderer, so the agent reads them ' +
    'literally. The renderer copies only Markdown to its snapshot, so a snapshot token for another kind of file is ' +
    'left alone, and a relative path to one leads nowhere. Start such a path with `{skill-root}/`.',
  examples: {
    shared: { ...RENDERED_SKILL, 'src/plan/fares.csv': lines('from,to,fare', 'Rome,Bari,40') },
    failing: workflowSaying('Load `./fares.csv`.'),
    passing: workflowSaying('Load `{skill-root}/fares.csv`.'),
  },

  subjects: ({ component }) => component.skills,
  *check(skill, scope) {
    const { project, module } = scope;
    const renders = renderCallIn(project, module, skill) !== undefined;
    if (renders) yield* leftBehind(skill, scope);
    // Before 6.12, and in later generations, a skill may run another renderer.
    else if (/render[\w-]*\.(?:py|js|sh)/.test(project.documents.get(skill.file)?.text ?? '')) return;
    const own = markdownPrompts(scope).filter(({ path }) => module.componentFolderOf(path) === skill.folder);
    for (const document of own.filter(({ path }) => !renders || !isRenderSource(path))) {
      const token = renderTokensIn(document).find(
        (one) => !spanAt(document.outline().fences, one.start) && isMeant(one, skill, scope),
      );
      if (!token) continue;
      const cause = renders ? 'the renderer does not read SKILL.md' : 'the skill never runs the renderer';
      yield {
        file: document.path,
        span: token,
        message: `Nothing fills in ${document.slice(token)}, since ${cause}.`,
        subject: 'token',
      };
    }
  },
});

/** Go templates look the same, and a skill may teach the syntax, so only a token that would resolve counts. */
function isMeant({ kind, name }: RenderToken, { folder }: Skill, { project, module }: Scope): boolean {
  if (kind === 'snapshot') return project.files.isFile(joinPath(folder, name));
  if (kind === 'workflow' || (module.manifest === undefined && !module.installed)) return false;
  return (
    centralConfigOf(project, module)?.values.some(({ path }) =>
      kind === 'config' ? path === name : path.endsWith(`.${name}`),
    ) ?? false
  );
}

function* leftBehind({ folder }: Skill, scope: Scope): Iterable<Problem> {
  for (const document of documentsOf(scope, scope.project.files.below(folder).filter(isRenderSource))) {
    const file = document.path;
    const tokens = renderTokensIn(document);
    for (const span of tokens.filter(({ kind, name }) => kind === 'snapshot' && !SNAPSHOT_TARGET.test(name))) {
      const message = `The renderer leaves ${document.slice(span)} as it stands: it takes only a plain path that ends in .md.`;
      yield { file, span, message };
    }
    for (const span of foundPaths(scope).filter(
      (reference) => reference.file === file && reference.origin?.prefix === '',
    )) {
      const { target } = span.resolution;
      if (
        spanAt(tokens, span.start) ||
        target.endsWith('.md') ||
        !isWithin(target, folder) ||
        !scope.project.files.isFile(target)
      )
        continue;
      if (!isUsed(span)) continue;
      const hint = `Write {skill-root}/${relativePath(folder, target)}.`;
      yield {
        file,
        span,
        message: `${span.text} is not beside the rendered file, since only Markdown is copied there.`,
        hint,
        subject: baseName(target),
      };
    }
  }
}
