// The classic installer makes a command of each agent, and of each workflow and task that may be run alone.
import { type Document, nodeAt, stringAt, toPlain } from '../../syntax/index.js';
import { baseName, folderOf, joinPath, stemOf } from '../../util/index.js';
import type { Module, ProjectView } from '../model.js';
import { SKILL_SURFACE, skillCommands } from '../skills/surface.js';
import { type Command, namedCommands, type SurfaceFormat } from '../surface.js';

/** The task that runs the other workflows. No user starts it. */
const ENGINE = 'workflow';

export const CLASSIC_SURFACE: SurfaceFormat = {
  ...SKILL_SURFACE,
  commandsOf(project, module) {
    const tasks = project.files
      .children(joinPath(module.root, 'tasks'))
      .filter((file) => /\.(?:md|xml)$/.test(file) && stemOf(file) !== ENGINE)
      .map((file): Command => ({ kind: 'task', name: stemOf(file), call: '', file }));
    const others = [...namedCommands(module), ...tasks]
      .filter(({ kind, file }) => kind === 'agent' || (kind !== 'skill' && runsAlone(project.documents.get(file))))
      .map((command) => ({ ...command, call: callOf(project, module, command) }));
    return [...skillCommands(project, module), ...others];
  },
};

function runsAlone(document: Document | undefined): boolean {
  if (document?.language === 'xml') return !/<task\b[^>]*\b(?:standalone="false"|internal="true")/.test(document.text);
  const flag = (key: string): string => String(toPlain(nodeAt(document?.data, key)));
  const isNamed = stringAt(document?.data, 'name')?.includes('{') === false;
  return isNamed && flag('standalone') !== 'false' && flag('internal') !== 'true';
}

/** From 6.1, a manifest beside the file may give the command's name. */
function callOf({ documents }: ProjectView, { name: code }: Module, { kind, name, file }: Command): string {
  const manifest = documents.get(joinPath(folderOf(file), 'bmad-skill-manifest.yaml'))?.data;
  const given = stringAt(manifest, 'canonicalId') ?? stringAt(manifest, baseName(file), 'canonicalId');
  return (
    given ?? `bmad-${kind === 'agent' ? 'agent-' : ''}${code === 'core' ? '' : `${code}-`}${name.replace(/^bmad-/, '')}`
  );
}
