import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../lint/index.js';
import { Project } from '../project/index.js';
import { type ParsedPlan, parseSelector } from '../refactor/index.js';
import { diskTreeWith, personalOverrides, withUnlisted } from '../tree/index.js';
import { joinPath, leavesRoot, unique } from '../util/index.js';

const INSTALL_FOLDER = /^(?:_bmad|\.bmad|\.bmad-(?!lint$).+)$/;

/**
 * The working tree as modules. Many projects keep their install out of git, so a path that a plan names is taken in
 * even where git ignores it, and so is the install when there is no other module.
 */
export function loadForPlans(root: string, config: Config, plans: readonly ParsedPlan[]): Project {
  function load(requested: readonly string[]): Project {
    const listed = diskTreeWith(root, [...requested, ...config.modules]);
    const tree = personalOverrides(root, [listed])(listed);
    const project = new Project(tree, config, { requested });
    // A changelog that git ignores must be added to, and not started again.
    const changelogs = project.modules.map((module) => joinPath(module.root, config.plans.changelog));
    const whole = withUnlisted(root, tree, changelogs);
    return whole === tree ? project : new Project(whole, config, { requested });
  }
  const project = load([]);
  const unseen = namedPaths(plans)
    .filter((path) => !project.moduleOf(path) || !project.files.exists(path))
    .filter((path) => existsSync(join(root, path)));
  const installs = project.modules.length === 0 ? readdirSync(root).filter((name) => INSTALL_FOLDER.test(name)) : [];
  return unseen.length + installs.length === 0 ? project : load([...unseen, ...installs]);
}

function namedPaths(plans: readonly ParsedPlan[]): string[] {
  const written = plans.flatMap(({ plan }) =>
    plan.operations.flatMap(({ target, module = plan.module }) => {
      const { kind, name } = parseSelector(target);
      return [module ?? [], kind === undefined || kind === 'module' ? name : []].flat();
    }),
  );
  return unique(written.map((path) => joinPath('', path))).filter(
    (path) => path !== '' && !leavesRoot(path) && !/(?:^|\/)\.git(?:\/|$)/i.test(path),
  );
}
