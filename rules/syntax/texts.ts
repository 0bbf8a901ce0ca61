import type { Scope } from '../../src/lint/index.js';
import type { Document } from '../../src/syntax/index.js';
import { joinPath, memoizeWeak } from '../../src/util/index.js';
import { documentsOf, sourceDocuments } from '../subjects.js';

const SCRIPT = /\/scripts\/[^/]+\.(?:py|sh|[cm]?js|ts|ps1)$/;

/** The checked files, and the scripts that a skill runs. Their tests may hold any text on purpose. */
export const textsAndScripts: (scope: Scope) => readonly Document[] = memoizeWeak((scope: Scope) => {
  const { project, component } = scope;
  const scripts = component.skills
    .flatMap(({ folder }) => project.files.below(joinPath(folder, 'scripts')))
    .filter((file) => SCRIPT.test(`/${file}`) && !/(?:\/test_|[._-]test\.)[^/]*$/.test(file));
  return [...sourceDocuments(scope), ...documentsOf(scope, scripts)];
});
