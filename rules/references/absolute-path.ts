import { MADE_UP_USER, placeAt, readingOf, wordingAround } from '../../src/facts/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { excuseOfFile, isInFlow } from '../../src/project/index.js';
import { TRIP_MODULE } from '../examples.js';
import { sourceDocuments } from '../subjects.js';
import { planSkill } from './examples.js';

const PERSONAL_PATH =
  /(?:\/(?:Users|home)\/|[A-Z]:[\\/]{1,2}(?:Users[\\/]{1,2})?)([\p{L}\d][\p{L}\d._-]{0,60})[\\/][^\s"'`<>)|,;]{0,400}/gu;
const INTO_INSTALL = /[\\/][_.]?bmad[\\/]/;

export const absolutePath: Rule = defineComponentRule({
  id: 'REF-005',
  name: 'absolute-path',
  kind: 'validation',
  severity: 'warning',
  tags: ['references'],
  summary: 'An absolute path leads into someone’s home folder or drive.',
  explanation:
    'It exists on one machine only, and reveals its owner’s user name. Start the path at `{project-root}` or at ' +
    'the file. It is a warning where an entry, a step or an agent uses the path, and a note elsewhere.',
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
    // No document for people is written in XML.
    const isRun = document.language === 'xml' ? excuse !== 'record' : !excuse && isInFlow(module, file);
    for (const match of text.matchAll(PERSONAL_PATH)) {
      const span = { start: match.index, end: match.index + match[0].length };
      const wording = wordingAround(text, span);
      // A path into an install is never right under a home folder, whatever the name.
      if ((MADE_UP_USER.test(match[1] ?? '') && !INTO_INSTALL.test(match[0])) || /[\w.}~-]$/.test(wording.before))
        continue;
      if (placeAt(document, span.start) === 'fence') continue;
      const reading = readingOf(wording);
      if (reading === 'specimen') continue;
      // Prose also speaks of other machines, such as a server.
      const isUsed =
        reading === 'order' || placeAt(document, span.start) === 'field' || /[(=]["'<]?$|= `$/.test(wording.before);
      const basis = isUsed && isRun ? undefined : excuse ? 'document' : 'mention';
      const message = `${match[0]} is a path on one person's machine.`;
      yield { file, span, message, hint: 'Start it at {project-root}, or at this file.', basis, subject: match[1] };
    }
  },
});
