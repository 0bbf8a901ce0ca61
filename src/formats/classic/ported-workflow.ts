// Merges a `workflow.yaml` and its instructions into one Markdown file, and writes out as instructions what the classic
// workflow engine did for them.
import {
  type Document,
  entriesAt,
  innerSpan,
  insertAt,
  leadOf,
  lineEnd,
  lineStart,
  type MapEntry,
  type Span,
  scanTags,
  spanAt,
  stringAt,
  type TextEdit,
} from '../../syntax/index.js';
import { type Remark, remarkAt } from '../migration.js';
import { blocks, prose } from '../new-text.js';

const CHECKPOINT =
  '<ask>Checkpoint: save this section, show it, and STOP until the user chooses [a] Advanced Elicitation, [c] Continue, [p] Party Mode or [y] YOLO.</ask>';

/** The lines of a top-level key, with all that is under it. */
export function entrySpan({ text }: Document, { keySpan, value }: MapEntry): Span {
  const last = Math.max(keySpan.end, text.slice(0, value.end).trimEnd().length);
  return { start: lineStart(text, keySpan.start), end: lineEnd(text, last) };
}

/** @param instructions Absent where the YAML holds them itself, or names a file that is not there. */
export function mergeWorkflow(
  { title, description }: { readonly title: string; readonly description: string },
  config: Document,
  instructions: Document | undefined,
): { text: string; remarks: Remark[] } {
  const remarks: Remark[] = [];
  const lines: string[] = [];
  const keepComments = (between: string): number =>
    lines.push(
      ...between
        .split('\n')
        .flatMap((line) => /^\s*#+\s*(\S.*)/.exec(line)?.[1] ?? [])
        .map((comment) => `\n${comment}\n`),
    );
  let done = 0;
  for (const entry of entriesAt(config.data)) {
    const { key, value } = entry;
    const span = entrySpan(config, entry);
    keepComments(config.text.slice(done, span.start));
    done = span.end;
    const comment = config.text.slice(value.end, span.end).replace(/^\s*#\s*/, ': ');
    if (key === 'web_bundle') {
      if (value.type === 'scalar') keepComments(config.text.slice(value.end, span.end));
      else remarks.push(remarkAt(config, span, 'web_bundle is left out, since skills have no web bundles.'));
    } else if (
      key === 'name' ||
      (key === 'description' && stringAt(value) === description) ||
      (key === 'instructions' && instructions)
    ) {
      keepComments(config.text.slice(value.end, span.end));
    } else if (value.type === 'scalar' && !/[\n`]/.test(String(value.value)) && value.style !== 'block') {
      lines.push(`- \`${key}\` = \`${value.value === '' ? '""' : value.value}\`${comment.trimEnd()}`);
    } else lines.push(`\n${fenced(config.slice(span))}\n`);
  }
  keepComments(config.text.slice(done));
  // YAML that does not parse has keys that were not read, so it is kept as it was written.
  const variables = config.isSound
    ? lines
        .join('\n')
        .replace(/\n{3,}/g, '\n\n')
        .trim()
    : fenced(config.text.trimEnd());
  const head = instructions?.frontmatter && fenced(instructions.slice(instructions.frontmatter).trimEnd());
  const body = instructions?.text.slice(instructions.bodyStart).trim();
  return {
    text: blocks(`# ${prose(title)}`, '## Variables', variables, head, body && '## Instructions', body),
    remarks,
  };
}

/** An agent that is not Markdown and cannot be converted, for the model to read as it stands. */
export function quotedAgent(title: string, { text }: Document): string {
  const order = 'Take on the agent that this describes, and stay in character until the user dismisses you.';
  return blocks(`# ${prose(title)}`, order, fenced(text.trimEnd(), 'text'));
}

function fenced(text: string, language: string = 'yaml'): string {
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** The engine stopped for the user after each `<template-output>`. These edits add an explicit stop there. */
export function checkpointEdits(document: Document): TextEdit[] {
  const { text } = document;
  const { fences } = document.outline();
  return scanTags(text, 'template-output').flatMap((tag, index, tags) => {
    if (text[tag.start - 1] === '`' || spanAt(fences, tag.start)) return [];
    const { end } = innerSpan(text, tag);
    const isClosed = text.startsWith('</template-output>', end) && end < (tags[index + 1]?.start ?? text.length);
    const indent = /^[ \t]*/.exec(leadOf(text, tag.start))?.[0];
    return [
      insertAt(isClosed ? end + '</template-output>'.length : lineEnd(text, tag.end), `\n${indent}${CHECKPOINT}`),
    ];
  });
}

/** The sections of a SKILL.md that replace the classic engine. Each is included only if `texts` needs it. */
export function engineSections(texts: string): string[] {
  const when = (pattern: RegExp, ...lines: string[]): string[] => (pattern.test(texts) ? lines : []);
  const rules = [
    'Work out the variables first. A value `{config_source}:key` is that key of the settings file, and `system-generated` is the present date. Ask the user for any value that stays unknown, also for a `{{placeholder}}` that you meet later.',
    'If `template` names a file, copy it to `default_output_file`, creating the folder, and fill it in as you go. Load data files only when a step needs them.',
    'Read the instructions whole. Carry out every step, in the order of the numbers.',
    ...when(
      /^steps:/m,
      'Where the variables have a list of `steps`, those are steps too. Read the file that each names when its turn comes, and follow it.',
    ),
    'A step with `optional="true"` needs the user\'s consent, one with `if` runs only when that holds, and one with `for-each` or `repeat` runs that many times.',
    'Do each `<action>`, obey each `<critical>`, enter a `<check>` only when its condition holds, and jump where a `<goto>` says.',
    'At each `<ask>`, put the question to the user, then STOP and wait for the answer.',
    ...when(
      /<invoke-(?:workflow|task)/,
      'At `<invoke-workflow>` or `<invoke-task>`, invoke the skill or follow the file that it names, with the inputs that it gives, and then go on from there.',
    ),
    ...when(
      /^instructions:/m,
      'A YAML file with an `instructions` key is a workflow of its own. Its keys are variables, and its instructions are run by these same rules.',
    ),
    ...when(
      /<elicit-required/,
      'At `<elicit-required>`, invoke the `bmad-advanced-elicitation` skill on what you have just written, and wait for the user.',
    ),
    'After a step that did not stop for the user, ask whether to go on, and wait.',
    'If the user asks for YOLO, make no more stops in this run: skip the confirmations, and answer as an expert user would. Never choose this yourself.',
    'At the end, make sure that the output is saved, and tell the user where it is.',
  ];
  return [
    '## Running the Steps',
    rules.map((rule, index) => `${index + 1}. ${rule}`).join('\n'),
    ...when(
      /<template-output/,
      '## Checkpoints',
      'Each `<template-output>` is a checkpoint. Write that section, save it to the output file, and show it. Then offer these choices, and STOP until the user picks one:',
      [
        '- **[a] Advanced Elicitation**: invoke the `bmad-advanced-elicitation` skill on the section, save what the user accepts, and offer the choices again.',
        '- **[c] Continue**: go on.',
        '- **[p] Party Mode**: invoke the `bmad-party-mode` skill on the section, save what the user accepts, and offer the choices again.',
        '- **[y] YOLO**: finish this document with no more stops.',
      ].join('\n'),
    ),
    ...when(
      /discover_inputs/,
      '## The `discover_inputs` Protocol',
      'For each entry of `input_file_patterns`, look for the sharded form of the document first, and load it as its `load_strategy` says:',
      [
        '- `FULL_LOAD`, the default: every file, the index first and the rest by name.',
        '- `SELECTIVE_LOAD`: only the file that `sharded_single` names. Ask for any value that it needs.',
        '- `INDEX_GUIDED`: the index, and then each file that could matter. If in doubt, load it.',
      ].join('\n'),
      'If there are no shards, load every file that matches `whole`. Keep the text in a variable with the name of the entry and `_content` after it. If nothing matches, leave that empty, and offer the user the chance to supply the document. Then say what you loaded.',
    ),
    ...when(
      /checklist/i,
      '## Validating',
      'When you are told or asked to validate, load the checklist (`validation` names it, unless another is given) and the document. Judge every point as met, partly met, not met or not applicable, and quote the evidence. Report what has to be mended, and wait for the user.',
    ),
  ];
}
