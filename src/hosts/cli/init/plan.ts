import { Documents } from '../../../syntax/index.js';
import { FileIndex, type Tree } from '../../../tree/index.js';
import { AGENT_FILES, agentActions } from './agent.js';
import { HOOK_COMMAND, HOOK_NAMES, type HookName, huskyFile, huskyHook, localHook, runs } from './hook.js';
import { attributes, LAUNCHER_FILE, launcher, OWN_FOLDER, WRITTEN_BY_INIT } from './launcher.js';
import type { OwnCopy } from './own-copy.js';
import { lintStagedTask, PACKAGE_FILE, prepareScript } from './package-file.js';
import { dependsOn, existing, type InitAction, type Repository } from './repository.js';
import { pullRequestWorkflow, WORKFLOWS } from './workflow.js';

const HUSKY_FILES = HOOK_NAMES.map(huskyFile);

/** These are read even where git ignores them or they lie behind a link, so that `init` overwrites nothing. */
export const SETUP_FILES = [...HUSKY_FILES, WORKFLOWS, PACKAGE_FILE, OWN_FOLDER, ...AGENT_FILES];

/** What `init` needs to know about this clone and machine, beyond the project's files. */
export interface Clone extends Pick<Repository, 'isIgnored'> {
  /** Where git looks for hooks, from the root. */
  readonly hooksFolder: string;
  readonly hasOwnHooksFolder: boolean;
  /** Undefined when there is no such hook. */
  hookText(name: HookName): string | undefined;
  /** The path with its links followed. Undefined where one leaves the project or leads nowhere. */
  placeOf(path: string): string | undefined;
  readonly copy: OwnCopy;
}

/** All that is still to do. A later write to a file replaces an earlier one. */
export function planInit(tree: Tree, clone: Clone, { agent }: { readonly agent?: boolean }): InitAction[] {
  const place = { files: new FileIndex(tree.paths), documents: new Documents(tree) };
  const repository: Repository = {
    ...place,
    manifest: existing(place, PACKAGE_FILE)?.data,
    isIgnored: clone.isIgnored,
  };
  const task = lintStagedTask(repository);
  const [pendingPackage] = task.flatMap((each) =>
    each.kind === 'write' && each.file === PACKAGE_FILE ? [each.content] : [],
  );
  const wanted = [
    ...task,
    ...hookActions(repository, clone, pendingPackage),
    ...pullRequestWorkflow(repository, clone.copy),
    ...(agent ? agentActions(repository, clone.copy) : []),
  ];
  const isNamedAlready = [...HUSKY_FILES, ...AGENT_FILES].some(
    (file) => repository.files.isFile(file) && repository.documents.get(file)?.text.includes(LAUNCHER_FILE),
  );
  const planned = [...(wanted.some(namesLauncher) || isNamedAlready ? launcher(repository) : []), ...wanted];
  const usesOwnFolder = filesOf(planned).some((file) => file.startsWith(`${OWN_FOLDER}/`));
  const actions = [...(usesOwnFolder ? attributes(repository) : []), ...planned].map((each) => placed(each, clone));
  const ignored = [...new Set(filesOf(actions))].filter(repository.isIgnored).join(' ');
  if (ignored) actions.push(advise(`Git ignores some of what other clones need. Run \`git add --force ${ignored}\`.`));
  return actions;
}

const advise = (what: string): InitAction => ({ kind: 'advise', what });

const filesOf = (actions: readonly InitAction[]): string[] =>
  actions.flatMap((each) => (each.kind === 'write' ? [each.file] : []));

const namesLauncher = (action: InitAction): boolean =>
  (action.kind === 'advise' ? action.what : Buffer.from(action.content)).includes(LAUNCHER_FILE);

/** A write goes to the file that a link leads to, so the link stays. */
function placed(action: InitAction, clone: Clone): InitAction {
  if (action.kind !== 'write') return action;
  const file = clone.placeOf(action.file);
  if (file !== undefined) return { ...action, file };
  return advise(`${action.file} was left alone, since a link there leaves the project or leads nowhere.`);
}

function hookActions(repository: Repository, clone: Clone, pendingPackage: Uint8Array | undefined): InitAction[] {
  const { hooksFolder, hasOwnHooksFolder, hookText } = clone;
  const fileOf = (name: HookName): string => `${hooksFolder}/${name}`;
  const husky = (): InitAction[] => [
    ...HOOK_NAMES.flatMap((name) => huskyHook(repository, name)),
    ...prepareScript(repository, pendingPackage),
  ];
  if (`${hooksFolder}/`.startsWith('.husky/')) {
    const isMissing = hooksFolder === '.husky/_' && hookText('pre-commit') === undefined;
    return [...husky(), ...(isMissing ? [advise('Run `husky` to switch the hook on in this work tree.')] : [])];
  }
  const isOthers = (name: HookName): boolean => !(hookText(name)?.includes(WRITTEN_BY_INIT) ?? !hasOwnHooksFolder);
  // Switching husky on would switch the other tool's hooks off.
  const usesHusky =
    !HOOK_NAMES.some(isOthers) &&
    (dependsOn(repository, 'husky') || HUSKY_FILES.some((file) => repository.files.isFile(file)));
  const local = HOOK_NAMES.flatMap((name) => {
    const text = hookText(name);
    if (!isOthers(name)) return text === undefined ? localHook(name, fileOf(name)) : [];
    if (runs(text ?? '', 'bmad-lint')) return [];
    return advise(
      `Git runs ${fileOf(name)}, which is not husky's and was left alone. Have it run \`${HOOK_COMMAND}\`.`,
    );
  });
  if (usesHusky) return [...husky(), ...local];
  const isCreated = local.some(({ kind }) => kind === 'create-hook');
  return isCreated ? [...local, advise('Git does not share hooks, so run init once in each clone.')] : local;
}
