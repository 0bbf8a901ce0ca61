// The text of each file of one new skill.
import {
  agentSkillText,
  CUSTOMIZE_FILE,
  checkpointEdits,
  customizeText,
  engineSections,
  type MigratedSkill,
  memoryFolder,
  mergeWorkflow,
  OWN_FOLDER_LINE,
  type PortedAgent,
  quotedAgent,
  type Remark,
  readAgent,
  SKILL_CALL,
  SKILL_FILE,
  SKILL_ROOT,
  WORKFLOW_FILE,
  workflowSkillText,
} from '../../formats/index.js';
import { cleanText, Document, spliceBytes } from '../../syntax/index.js';
import { baseName, stemOf, UserError } from '../../util/index.js';
import type { Contents, Survey } from './contents.js';
import { isDocumentation } from './links.js';
import { editsInSkill, type NewPathOf } from './respell.js';

export interface WrittenSkill {
  readonly contents: Contents;
  /** By their path from the skill's folder. A file that is not text is not among them. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  readonly agent: PortedAgent | undefined;
  readonly remarks: readonly Remark[];
}

export function writeSkill(contents: Contents, survey: Survey, now: NewPathOf): WrittenSkill {
  const { project, module } = survey;
  const { skill, places } = contents;
  const remarks: Remark[] = [];
  const documents = new Map<string, Document>();
  for (const file of places.keys()) {
    const old = project.documents.get(file);
    if (!old && skill.entries.includes(file))
      throw new UserError(
        `${file} cannot be converted: ${project.documents.unreadable(file)?.cause}.`,
        'Save it as UTF-8 text first.',
      );
    if (!old) continue;
    const found = editsInSkill(old, contents, survey, now);
    const isRun =
      /^(?:markdown|xml)$/.test(old.language) &&
      !isDocumentation(file) &&
      !skill.agent?.file.endsWith(file) &&
      module.roleOf(file) === 'prompt';
    const bytes = spliceBytes(old.bytes, [...found.edits, ...(isRun ? checkpointEdits(old) : [])]);
    documents.set(file, new Document(file, cleanText(bytes), bytes));
    if (!isDocumentation(file)) remarks.push(...found.remarks);
  }
  const files = new Map([...documents].map(([file, { bytes }]) => [contents.placeOf(file), bytes]));
  const put = (inside: string, text: string): unknown => files.set(inside, Buffer.from(text));

  if (skill.merged) {
    const { config, instructions = '' } = skill.merged;
    const merged = mergeWorkflow(skill, documents.get(config) as Document, documents.get(instructions));
    put(contents.placeOf(config), merged.text);
    remarks.push(...merged.remarks);
  }
  const agent = skill.agent && readAgent(skill.agent, documents.get(skill.agent.file) as Document, survey.code);
  if (agent) put(CUSTOMIZE_FILE, customizeText(agent));
  else if (skill.kind === 'agent') {
    const old = documents.get(skill.entries[0] as string) as Document;
    if (old.language !== 'markdown') put(WORKFLOW_FILE, quotedAgent(skill.title, old));
    const message = `This agent has no fields that can be read, so ${skill.name} runs it as text, with no customize.toml and no place in the roster or a team.`;
    remarks.push({ file: old.path, line: 1, message });
  }
  for (const file of skill.kind === 'agent' ? skill.entries.slice(1) : []) {
    const message = `This is another form of ${skill.entries[0]}, from which ${skill.name} was made. It is not installed, so carry over any difference and delete it.`;
    remarks.push({ file, line: 1, message });
  }
  if (!agent && skill.description === '') {
    const message = `This does not say what it does, so write a description in ${skill.folder}/${SKILL_FILE}. A host chooses a skill by it.`;
    remarks.push({ file: skill.entries[0] as string, line: 1, message });
  }
  dropOwnFolder(files);

  const texts = [...files].flatMap(([inside, bytes]) => (isDocumentation(inside) ? [] : cleanText(bytes))).join('\n');
  const usedEngine =
    skill.merged !== undefined || /<template-output|<invoke-protocol|[}.]\/SKILL\.md|^instructions:/m.test(texts);
  const about: MigratedSkill = {
    name: skill.name,
    title: skill.title,
    code: survey.code,
    isAgent: skill.kind === 'agent',
    memories: [...contents.memories].map((owner) => ({
      folder: memoryFolder(owner.name),
      seed: contents.seedOf(owner),
      oldName: baseName(owner.agent?.sidecar ?? ''),
    })),
    named: [...contents.named].map((other) =>
      typeof other === 'string'
        ? { name: stemOf(other), path: `${SKILL_ROOT}/${contents.placeOf(other)}` }
        : { name: other.oldName, path: SKILL_CALL + other.name },
    ),
    engine: usedEngine ? engineSections(texts) : [],
  };
  put(
    SKILL_FILE,
    agent
      ? agentSkillText(about, agent)
      : workflowSkillText(
          about,
          skill.description,
          contents.placeOf(skill.entries[0] as string),
          skill.merged && contents.placeOf(skill.merged.config),
        ),
  );
  // A path that is listed already needs no second remark as a menu item.
  const ofAgent = (agent?.remarks ?? []).filter(
    ({ file, quote }) => !remarks.some((other) => other.file === file && other.quote && quote?.includes(other.quote)),
  );
  return { contents, files, agent, remarks: [...remarks, ...ofAgent] };
}

/** Removes `installed_path` once no path starts at it. A dead path is left as it was, and still needs the variable. */
function dropOwnFolder(files: Map<string, Uint8Array>): void {
  const texts = [...files].map(([inside, bytes]) => ({ inside, bytes, text: cleanText(bytes) }));
  if (texts.some(({ inside, text }) => !isDocumentation(inside) && text.includes('{installed_path}'))) return;
  for (const { inside, bytes, text } of texts) {
    const edits = [...text.matchAll(OWN_FOLDER_LINE)]
      .filter(([, path = '']) => path.startsWith(SKILL_ROOT) || /^\.\/?$/.test(path))
      .map((match) => ({ start: match.index, end: match.index + match[0].length, text: '' }));
    if (edits.length > 0) files.set(inside, spliceBytes(bytes, edits));
  }
}
