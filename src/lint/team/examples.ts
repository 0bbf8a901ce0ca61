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
  const name = nameIn(example);
  return { [`${name && /^[\w-]+$/.test(name) ? name : 'my-skill'}/${SKILL_FILE}`]: example };
}

const nameIn = (text: string): string | undefined =>
  stringAt(new Document(SKILL_FILE, text, new Uint8Array()).data, 'name');

/** What a rule must choose to judge `exampleFiles`. A text has no path, and only a skill's can give a name. */
export function exampleScope({ on, when }: TeamRule, example: TeamExample): Pick<TeamRule, 'on' | 'when'> {
  if (typeof example !== 'string') return { on, when };
  const scope = Object.keys(exampleFiles(on, example)).map((file) =>
    file.endsWith(`/${SKILL_FILE}`) ? 'skill' : file,
  );
  const isNamed = scope.includes('skill') && nameIn(example) !== undefined;
  return { on: scope, when: isNamed ? when : { ...when, name: undefined } };
}
