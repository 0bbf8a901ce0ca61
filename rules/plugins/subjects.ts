import {
  isMarketplace,
  type Module,
  marketplaceOf,
  moduleForPluginFile,
  pluginFilesOf,
} from '../../src/formats/index.js';
import type { ModuleScope } from '../../src/lint/index.js';
import type { Document } from '../../src/syntax/index.js';
import { joinPath } from '../../src/util/index.js';
import { documentsOf } from '../subjects.js';

/** The `plugin.json` and `marketplace.json` files that are checked with this module and with no other. */
export function pluginFiles(scope: ModuleScope): Document[] {
  const { project, module } = scope;
  const own = pluginFilesOf(project, module).filter((file) => moduleForPluginFile(project, file) === module);
  return documentsOf(scope, own);
}

/** BMAD's installer reads a marketplace too, and asks much less of it than Claude Code does. */
export function isReadByBmad({ project }: ModuleScope, file: string): boolean {
  // A module whose manifest is lost or misnamed still has its help catalogue.
  const isBmads = ({ manifest, root }: Module): boolean =>
    manifest !== undefined || project.files.isFile(joinPath(root, 'module-help.csv'));
  return isMarketplace(file) && project.modules.some((each) => isBmads(each) && marketplaceOf(project, each) === file);
}
