import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { lineAround, nodeAt, stringAt } from '../../src/syntax/index.js';
import { lines, TRIP_MODULE } from '../examples.js';
import { soundSkills } from './skill-files.js';

const describedAs = (description: string) => ({
  'src/plan/SKILL.md': lines('---', 'name: plan', `description: ${description}`, '---', 'Ask where to.'),
});

export const misreadDescription: Rule = defineComponentRule({
  id: 'SKL-007',
  name: 'misread-description',
  kind: 'validation',
  severity: 'warning',
  summary: "A skill's description is cut short by ` #`, or holds something like an XML tag.",
  explanation:
    'Without quotes, YAML takes a space and a `#` for the start of a comment, so the model never sees the rest. ' +
    "Claude's apps and API refuse a skill whose description holds a tag such as `<name>`, though Claude Code loads it. " +
    'So a tag is only a note.',
  examples: {
    shared: TRIP_MODULE,
    failing: describedAs('Use when someone posts in the #travel channel.'),
    passing: describedAs('"Use when someone posts in the #travel channel."'),
  },

  subjects: (scope) => soundSkills(scope).filter(({ document }) => stringAt(document.data, 'description')),
  *check({ document: { path: file, data, text } }, scope) {
    const span = nodeAt(data, 'description');
    if (span?.type !== 'scalar') return;
    const description = String(span.value);
    const rest = span.style === 'plain' ? text.slice(span.end, lineAround(text, span.end).end).trim() : '';
    // A comment that follows a whole sentence, with a space after its mark, is meant as one.
    if (rest.startsWith('#') && !(/[.!?。]$/.test(description) && /^# /.test(rest)) && !rest.includes('bmad-lint-')) {
      const message = `YAML takes the rest of the description, from ${rest.split(' ', 1)[0]}, for a comment.`;
      yield { file, span, message, hint: 'Put the description in quotes.', subject: 'comment' };
    }
    const tag = /<\/?[A-Za-z][^<>\n]*>/.exec(description)?.[0];
    if (tag)
      yield {
        file,
        span,
        message: `The description holds ${tag}, and Claude's apps refuse a skill with a tag there.`,
        hint: 'Write it without angle brackets.',
        basis: scope.module.manifest === undefined && !file.startsWith('.') ? 'uploaded' : 'not-uploaded',
        subject: 'tag',
      };
  },
});
