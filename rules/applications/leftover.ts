import { listedSkills, type Module, provenanceOf, unlistedFiles } from '../../src/formats/index.js';
import { defineModuleRule, type ModuleScope, type Problem, type Rule } from '../../src/lint/index.js';
import type { Project } from '../../src/project/index.js';
import { baseName, folderOf, isWithin, joinPath, plural, unique } from '../../src/util/index.js';
import { APPLICATION, INSTALLED_SKILL } from './examples.js';

const V4_HEADER = /^# \/\S+ (?:Command|Task)\n\nWhen this command is used, /;

export const leftover: Rule = defineModuleRule({
  id: 'APP-003',
  name: 'leftover',
  kind: 'validation',
  severity: 'warning',
  forOwner: true,
  summary: 'An upgrade left behind a copy of something that is no longer installed there.',
  explanation:
    'An update keeps the files of an earlier release, because it assumes that the team wrote them. So in an install ' +
    'that has been updated, a module gets one note for the files that the installer’s record lacks, and the ' +
    'faults in those files count as BMAD’s. A v4 command whose agent or task is gone is reported too, because ' +
    'the tool still offers it. A second copy of a skill in the install folder is only a note, since the manifest ' +
    'says which one is live. A leftover launcher that leads to a removed file is reported as a broken reference.',
  examples: {
    shared: { ...APPLICATION, '_bmad/trip/plan/SKILL.md': INSTALLED_SKILL },
    failing: { '_bmad/trip/tasks/plan/SKILL.md': INSTALLED_SKILL },
    passing: {},
  },
  subjects: ({ module }) => (module.installed ? [module] : []),
  check: (module, scope) =>
    module.install
      ? [...unrecordedFiles(scope), ...secondCopies(scope.project, module)]
      : orphanedCommands(scope.project, module),
});

function* unrecordedFiles(scope: ModuleScope): Iterable<Problem> {
  const { project, module } = scope;
  const [file, ...others] = unlistedFiles(project, module).filter(
    (path) =>
      module.roleOf(path) === 'prompt' &&
      /\.(?:md|xml|ya?ml)$/.test(path) &&
      provenanceOf(project, path) === 'leftover',
  );
  if (file === undefined) return;
  const more = others.length > 0 ? `, nor ${plural(others.length, 'other file')} in ${module.root}` : '';
  yield {
    file,
    message: `The installer's record does not have this file${more}. An update has probably left it behind.`,
    hint: 'Delete what you did not write. The faults in such files are reported only with --upstream.',
    subject: 'unrecorded',
    basis: 'unrecorded',
  };
}

function* secondCopies(project: Project, { install, skills, root }: Module): Iterable<Problem> {
  if (!install) return;
  for (const { name, file, folder } of skills) {
    const live = joinPath(install.projectRoot, listedSkills(project)(install).get(name) ?? '');
    if (!isWithin(folder, root) || live === folder || !skills.some((skill) => skill.folder === live)) continue;
    yield { file, message: `This is a second copy of ${name}. The live one is in ${live}.`, basis: 'second-copy' };
  }
}

function* orphanedCommands({ files, documents }: Project, { copies, root }: Module): Iterable<Problem> {
  for (const folder of unique(copies.map(({ path }) => folderOf(path)))) {
    for (const file of files.children(folder)) {
      const original = `${root}/${baseName(folder)}/${baseName(file)}`;
      if (files.isFile(original) || !V4_HEADER.test(documents.get(file)?.text ?? '')) continue;
      yield {
        file,
        message: `This command is a copy of ${original}, which is gone.`,
        hint: 'Delete it, or restore that file.',
      };
    }
  }
}
