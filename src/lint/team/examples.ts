import { SKILL_FILE } from '../../formats/index.js';
import { Document, stringAt } from '../../syntax/index.js';
import type { Files } from '../../tree/index.js';
import type { TeamExample, TeamRule } from './public-types.js';
import { SUBJECT_KINDS } from './subjects.js';

/** An example that is only a text stands for one file of the kind that the rule is on. */
export function exampleFiles(on: TeamRule['on'], example: TeamExample = {}): Files {
  if (typeof example !== 'string') return example;
  const [first = ''] = [on].flat();
  if (first === 'step') return { 'my-skill/steps/step-01-work.md': example };
  if (!SUBJECT_KINDS.some((kind) => kind === first))
    return { [`my-skill/file${/\.\w+$/.exec(first)?.[0] ?? '.md'}`]: example };
  const name = stringAt(new Document(SKILL_FILE, example, new Uint8Array()).data, 'name');
  return { [`${name && /^[\w-]+$/.test(name) ? name : 'my-skill'}/${SKILL_FILE}`]: example };
}

/** What a rule must be on to judge `exampleFiles`. */
export function exampleScope(on: TeamRule['on'], example: TeamExample): TeamRule['on'] {
  if (typeof example !== 'string') return on;
  return Object.keys(exampleFiles(on, example)).map((file) => (file.endsWith(`/${SKILL_FILE}`) ? 'skill' : file));
}
