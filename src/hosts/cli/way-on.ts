import { RULES } from '../../../rules/index.js';
import { CONFIG_FILE, type Finding } from '../../lint/index.js';
import { languageOf } from '../../syntax/index.js';

/** What a person can do about a commit that this finding stops. */
export function wayOn({ rule, file }: Finding): string {
  const directive = `bmad-lint-disable-next-line ${rule}`;
  const comments = {
    markdown: `<!-- ${directive} -->`,
    xml: `<!-- ${directive} -->`,
    yaml: `# ${directive}`,
    toml: `# ${directive}`,
  };
  // No comment silences a rule about the change itself.
  const isAboutChange = RULES.some(({ id, checkChange }) => id === rule && checkChange);
  const comment = isAboutChange ? undefined : comments[languageOf(file) as keyof typeof comments];
  return [
    'The commit is stopped. To go on, do one of these:',
    `- Mend it and stage the file. \`bmad-lint explain ${rule}\` says more.`,
    comment
      ? `- If it is meant, put this comment on the line above it:\n    ${comment}`
      : `- If it is meant, turn ${rule} off for that file under overrides in ${CONFIG_FILE}.`,
    '- Skip the check this once with `git commit --no-verify`.',
  ].join('\n');
}
