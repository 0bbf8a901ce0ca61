import { changedRecords, readAuditRecord } from '../../src/checkpoints/index.js';
import { defineChangeRule, type Problem, type Rule } from '../../src/lint/index.js';
import type { Project } from '../../src/project/index.js';
import { TRIP_MODULE } from '../examples.js';
import { auditRecord, RECORD_FILE } from './examples.js';

export const alteredAuditRecord: Rule = defineChangeRule({
  id: 'ELI-020',
  name: 'altered-audit-record',
  kind: 'validation',
  severity: 'error',
  summary: 'A change edits an audit record, adds one that does not fit the schema, or deletes one.',
  explanation:
    'A record says what was decided at the time, so it is written once, by `bmad-lint apply-plan`. Deleting one is only a warning, since `git revert` does that. The rule runs with `--staged`, with `--changed` and in the Action, and no comment suppresses it.',
  examples: {
    shared: TRIP_MODULE,
    base: { [RECORD_FILE]: auditRecord('Remove the budget section') },
    failing: { [RECORD_FILE]: auditRecord('Correct a spelling') },
    passing: { [RECORD_FILE]: auditRecord('Remove the budget section') },
  },
  *check(change, config) {
    for (const { file, status } of changedRecords(change, config.plans.auditFolder)) {
      if (status === 'added') {
        yield* invalidRecord(file, change.project);
      } else if (status === 'edited') {
        const hint = 'Restore it, and keep formatters out of its folder. A later plan gets a record of its own.';
        yield { file, message: 'The change edits an existing audit record.', hint };
      } else {
        const hint = 'Restore it, unless you are reverting the commit that added it.';
        yield { file, message: 'The change deletes an audit record.', hint, basis: 'deleted' };
      }
    }
  },
});

function* invalidRecord(file: string, { documents }: Project): Iterable<Problem> {
  const hint = 'Only `bmad-lint apply-plan` writes records. Restore the one that it wrote.';
  const document = documents.get(file);
  const problem = document && readAuditRecord(document).problem;
  const cause = document ? problem?.message : `It cannot be read: ${documents.unreadable(file)?.cause}.`;
  if (cause) yield { file, span: problem, message: `The new audit record is not valid. ${cause}`, hint };
}
