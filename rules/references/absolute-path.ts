import { placeAt, readingOf, stanceOf, wordingAround } from '../../src/facts/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { excuseOfFile } from '../../src/project/index.js';
import { TRIP_MODULE } from '../examples.js';
import { sourceDocuments } from '../subjects.js';
import { planSkill } from './examples.js';

const PERSONAL_PATH =
  /(?:\/(?:Users|home)\/|[A-Z]:[\\/]{1,2}(?:Users[\\/]{1,2})?)([\p{L}\d][\p{L}\d._-]{0,60})[\\/][^\s"'`<>)|,;]{0,400}/gu;
const PROMPT_FILE = /\.(?:md|xml|csv|ya?ml)\W*$/;
const NOBODY =
  /^(?:user(?:name)?|you|me|name|your.*|my.*|example|demo|someone|runner|node|linuxbrew|shared|path|windows|program|temp|tmp|foo)$/i;

export const absolutePath: Rule = defineComponentRule({
  id: 'REF-005',
  name: 'absolute-path',
  kind: 'validation',
  severity: 'warning',
  tags: ['references'],
  summary: 'An absolute path leads into someone’s home folder or drive.',
  explanation:
    'It exists on one machine only, and reveals its owner’s user name. Start the path at `{project-root}` or at the ' +
    'file. It is a note in a document that no run loads, and where prose only mentions a folder.',
  examples: {
    shared: TRIP_MODULE,
    failing: planSkill('Load `/Users/ana/trips/_bmad/trip/config.yaml`.'),
    passing: planSkill('Load `{project-root}/_bmad/trip/config.yaml`.'),
  },
  subjects: sourceDocuments,
  *check(document, scope) {
    const { project, module } = scope;
    const { text, path: file } = document;
    if (!/\/Users\/|\/home\/|\b[A-Z]:[\\/]/.test(text)) return;
    const excuse = excuseOfFile({ project, module, document });
    const isForPeople = excuse === 'record' || excuse === 'documentation';
    for (const match of text.matchAll(PERSONAL_PATH)) {
      const span = { start: match.index, end: match.index + match[0].length };
      const wording = wordingAround(text, span);
      if (NOBODY.test(match[1] ?? '') || /[\w.}~-]$/.test(wording.before)) continue;
      if (placeAt(document, span.start) === 'fence') continue;
      const isIllustration = stanceOf(wording) === 'aside' || wording.before.startsWith('|');
      if (isIllustration && module.roleOf(file) !== 'prompt') continue;
      if (readingOf(wording) === 'specimen' || /\be\.g\b|\bexample/i.test(wording.before)) continue;
      // Prose also speaks of other machines, such as a server.
      const isUsed =
        stanceOf(wording) !== 'mention' ||
        placeAt(document, span.start) === 'field' ||
        /[(=]["'<]?$|= `$/.test(wording.before) ||
        PROMPT_FILE.test(match[0]);
      const basis = isForPeople ? 'document' : isUsed ? undefined : 'mention';
      const message = `${match[0]} is a path on one person's machine.`;
      yield { file, span, message, hint: 'Start it at {project-root}, or at this file.', basis, subject: match[1] };
    }
  },
});
