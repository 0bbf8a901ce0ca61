import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { hasByteOrderMark, lineAround } from '../../src/syntax/index.js';
import { joinPath } from '../../src/util/index.js';
import { skillFile } from '../examples.js';
import { basisForSkill } from '../skills/skill-files.js';
import { documentsOf } from '../subjects.js';
import { INSTALLABLE } from './examples.js';

export const unreadableOpening: Rule = defineComponentRule({
  id: 'INS-008',
  name: 'unreadable-opening',
  kind: 'validation',
  severity: 'error',
  summary: "A skill's file starts with a byte order mark, or its opening `---` is followed by a space.",
  explanation:
    "Both are invisible in an editor. With either, BMAD's installer sees no frontmatter in `SKILL.md`, and silently " +
    "skips the skill. BMAD's scripts refuse a `customize.toml` that starts with a byte order mark. `--fix` removes " +
    'the space. For a `SKILL.md` that is installed already, or has no `module.yaml`, it is a warning.',
  examples: {
    shared: INSTALLABLE,
    failing: { 'src/plan/SKILL.md': skillFile('plan', 'Ask where to.').replace('---', '--- ') },
    passing: {},
  },

  subjects: ({ component }) => component.skills,
  *check({ file, folder }, scope) {
    const hint = 'Save the file as UTF-8 without one.';
    for (const document of documentsOf(scope, [file]).filter(({ frontmatter }) => frontmatter)) {
      const basis = scope.module.installed ? 'read-by-host' : basisForSkill(scope);
      const effect = "so BMAD's installer skips the skill.";
      const span = { start: 3, end: lineAround(document.text, 0).end };
      const fix = { description: 'Remove the space', edits: [{ ...span, text: '' }] };
      if (hasByteOrderMark(document))
        yield { file, message: `The file starts with a byte order mark, ${effect}`, hint, basis };
      if (span.end > span.start)
        yield { file, span, message: `A space follows the opening ---, ${effect}`, fix, basis };
    }
    for (const { path } of documentsOf(scope, [joinPath(folder, 'customize.toml')]).filter(hasByteOrderMark))
      yield { file: path, message: "The file starts with a byte order mark, so BMAD's scripts cannot read it.", hint };
  },
});
