import { formatOf, isReformatted, provenanceOf } from '../../src/formats/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import type { Files } from '../../src/tree/index.js';
import { lines } from '../examples.js';
import { copiesOf, filesOfCopy } from './copies.js';
import { APPLICATION } from './examples.js';

const tips = (text: string): Files => ({ '.claude/skills/plan/tips.md': lines(text) });

export const editedInstalledFile: Rule = defineComponentRule({
  id: 'APP-001',
  name: 'edited-installed-file',
  kind: 'validation',
  severity: 'note',
  forOwner: true,
  summary: 'A file that the installer put there has been edited, and the next update will replace it.',
  explanation:
    'The file no longer has the hash that the installer recorded, with either kind of line ending. An update keeps ' +
    'what is in `_bmad/custom/`, so put the change in an override, or in a skill with a name of your own. Until ' +
    'then the file counts as yours, and its faults are reported in full. If a third of the install’s Markdown ' +
    'differs, bmad-lint assumes that a formatter rewrote it. It then gives one note, and still treats the files as ' +
    'BMAD’s own.',
  examples: {
    shared: {
      ...APPLICATION,
      '_bmad/_config/files-manifest.csv': lines(
        'path,hash',
        'trip/plan/tips.md,22982088fd3facbcb9d619d25a11b9a5d10888d3bd48782ca5f80216de4e6b1a',
      ),
    },
    failing: tips('Pack for rain.'),
    passing: tips('Pack light.'),
  },
  subjects: (scope) => (scope.module.installed ? [scope] : []),
  *check(scope) {
    const { project, module, component } = scope;
    const record = formatOf(module).installRecord?.fileOf(project, module);
    if (record && project.moduleOf(record) === module && component.holds(record) && isReformatted(project, module)) {
      yield {
        file: record,
        message:
          'So many installed files differ from this record that edits by hand cannot be told from a formatter’s.',
        hint: 'Keep formatters out of BMAD’s folders, and run the installer again.',
      };
    }
    const isEdited = (file: string): boolean => project.files.isFile(file) && provenanceOf(project, file) === 'edited';
    // Report an edit once, even if it was made in every tool's folder.
    const editedCopies = copiesOf(scope)
      .flatMap((copy) => filesOfCopy(scope, copy))
      .filter(({ path, original }) => isEdited(path) && !isEdited(original));
    for (const file of [...component.files.filter(isEdited), ...editedCopies.map(({ path }) => path)]) {
      yield {
        file,
        message: 'This file was edited after it was installed, and the next update of BMAD will replace it.',
        hint: module.install && 'Move the change into an override, or into a skill of your own.',
      };
    }
  },
});
