import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { exampleFiles } from './support/plans.js';
import { REPOSITORY, tempRepository } from './support/project.js';

/** The published schema allows later fields. Here a field that it does not describe is a failure. */
const closed = JSON.parse(readFileSync(join(REPOSITORY, 'rules/schemas/output.schema.json'), 'utf8'), (_, value) =>
  value?.properties && value.type === 'object' ? { ...value, additionalProperties: false } : value,
);

test('the schema of the output describes every field that the commands print', () => {
  const ajv = new Ajv({ allowUnionTypes: true, allErrors: true }).addSchema(closed, 'output');
  const project = tempRepository(exampleFiles('skills'));
  project.git('tag', 'v1.0.0');
  project.write({ 'src/trip-plan/notes.md': 'Read fully and follow `./steps/Step-01-wishes.md`.\n' });
  project.commit();
  const rename = ['rename', 'trip-pack', 'trip-bags'];
  const runs = [
    ['lint'],
    ['lint', '--base', 'v1.0.0', '--all'],
    ['modules', 'modules'],
    ['installed', 'modules', '--installed'],
    ['rules', 'rules'],
    ['rules', 'rules', '--test'],
    ['explain', 'explain', 'REF-001'],
    ['refs', 'refs', 'trip-plan'],
    ['refs', 'refs', '--unjudged'],
    ['cost', 'cost', '--files'],
    ['graph', 'graph', 'trip-plan'],
    ['plan', ...rename],
    ['plan', ...rename, '--dry-run'],
    ['plan', 'remove', 'trip-plan', '--yes'],
    ['plan', ...rename, '--yes'],
    ['breaking', 'breaking'],
    ['release', 'release', '--dry-run'],
    ['release', 'release', '--yes'],
    ['undo', 'undo'],
    ['recover', 'recover'],
    ['gate', 'gate', 'init', 'one', 'two'],
    ['gate', 'gate', 'menu'],
    ['gate', 'gate', 'advance'],
    ['gate', 'gate', 'record', '9'],
  ];
  const faults = runs.flatMap(([name, ...args]) =>
    ajv.validate(`output#/definitions/${name}`, project.run([...args, '--format', 'json']).json())
      ? []
      : ajv.errors.map(({ instancePath, params }) => `${args.join(' ')}: ${instancePath} ${JSON.stringify(params)}`),
  );
  expect(faults).toEqual([]);
});
