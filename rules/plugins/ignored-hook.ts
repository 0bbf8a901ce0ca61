import {
  type Declaration,
  declarationsIn,
  isMarketplace,
  PLUGIN_MANIFEST,
  pathsDeclaredIn,
} from '../../src/formats/index.js';
import { defineModuleRule, type ModuleScope, type Problem, type Rule } from '../../src/lint/index.js';
import { type DataNode, entriesAt, entryOf, itemsAt, type MapEntry, nodeAt, stringAt } from '../../src/syntax/index.js';
import { isTypo, joinPath, suggest, unique } from '../../src/util/index.js';
import { lines } from '../examples.js';
import { documentsOf } from '../subjects.js';
import { PLAN_SKILL, pluginManifest } from './examples.js';
import { pluginFiles } from './subjects.js';

type Fault = Omit<Problem, 'file'>;

/** If a hook of one of these cannot be read, Claude Code loads nothing of the plugin. */
const GUARDS = ['PreToolUse', 'PermissionRequest'];
const EVENTS = [
  ...GUARDS,
  ...`PostToolUse PostToolUseFailure PostToolBatch PermissionDenied UserPromptSubmit UserPromptExpansion Notification
    SessionStart SessionEnd Setup Stop StopFailure SubagentStart SubagentStop PreCompact PostCompact TeammateIdle
    TaskCreated TaskCompleted Elicitation ElicitationResult ConfigChange WorktreeCreate WorktreeRemove
    InstructionsLoaded CwdChanged FileChanged`.split(/\s+/),
];
/** A command whose first word is a file of the plugin. */
const RUNS_FILE = /^"?\$\{?CLAUDE_PLUGIN_ROOT\}?"?\/([\w./-]+)"?(?:\s|$)/;

const onStop = (item: object) => ({ 'hooks/hooks.json': lines(JSON.stringify({ hooks: { Stop: [item] } })) });
const COMMAND = { type: 'command', command: 'date' };

export const ignoredHook: Rule = defineModuleRule({
  id: 'PLG-005',
  name: 'ignored-hook',
  kind: 'validation',
  severity: 'error',
  summary: 'A plugin has a hook that Claude Code ignores or cannot run.',
  explanation:
    'An event holds a list of matchers, and each matcher a list of `hooks` that have a `type`. Claude Code skips any ' +
    'other entry, which is a warning. Under `PreToolUse` or `PermissionRequest` it refuses the whole plugin, which ' +
    'is an error. It is also a warning if a hook runs a script that is not executable, or if an entry of a ' +
    'marketplace gives its hooks as a path. An event that resembles no known one may be new, and is a note.',
  examples: {
    shared: { ...PLAN_SKILL, ...pluginManifest({}) },
    failing: onStop(COMMAND),
    passing: onStop({ hooks: [COMMAND] }),
  },
  subjects: pluginFiles,
  *check(document, scope) {
    const plugins = document.isSound ? declarationsIn(document) : [];
    for (const { file, node, root } of plugins) {
      const entry = entryOf(node, 'hooks');
      if (entry && entry.value.type !== 'map' && isMarketplace(file)) {
        const hint = "Name the file in the plugin's plugin.json, or call it hooks/hooks.json and leave this key out.";
        yield {
          file,
          span: entry.keySpan,
          message: "Claude Code loads no hooks from a path in a marketplace's entry.",
          hint,
        };
      }
      for (const fault of faultsIn(entry?.value, root, scope)) yield { file, ...fault };
    }
    const roots = new Map(plugins.flatMap((plugin) => hookFilesOf(plugin, scope).map((file) => [file, plugin.root])));
    for (const { path: file, data, isSound } of documentsOf(scope, [...roots.keys()]))
      for (const fault of isSound ? faultsIn(nodeAt(data, 'hooks'), roots.get(file), scope) : [])
        yield { file, ...fault };
  },
});

/** A plugin that has a `plugin.json` is checked with that file, and not with its marketplace. */
function hookFilesOf(plugin: Declaration, { project: { files } }: ModuleScope): string[] {
  const { file, root } = plugin;
  if (root === undefined || (isMarketplace(file) && files.isFile(joinPath(root, PLUGIN_MANIFEST)))) return [];
  const listed = isMarketplace(file) ? [] : pathsDeclaredIn(plugin, ['hooks']).map(({ written }) => written);
  return unique(['hooks/hooks.json', ...listed].map((path) => joinPath(root, path))).filter((path) =>
    files.isFile(path),
  );
}

function* faultsIn(events: DataNode | undefined, root: string | undefined, scope: ModuleScope): Iterable<Fault> {
  for (const event of entriesAt(events)) {
    if (!EVENTS.includes(event.key)) {
      yield unknownEvent(event);
      continue;
    }
    const isGuard = GUARDS.includes(event.key);
    for (const [{ start }, cause] of misshapen(event.value)) {
      const message = `${cause}, so Claude Code ${isGuard ? 'refuses the plugin' : 'ignores it'}.`;
      const hint = 'Write [{ "hooks": [{ "type": "command", "command": "..." }] }].';
      yield { span: { start, end: start + 1 }, message, hint, basis: isGuard ? 'guard' : undefined };
    }
    for (const hook of root === undefined ? [] : itemsAt(event.value).flatMap((matcher) => itemsAt(matcher, 'hooks'))) {
      const path = RUNS_FILE.exec(stringAt(hook, 'command') ?? '')?.[1];
      const script = joinPath(root ?? '', path ?? '');
      if (!path || !scope.project.files.isFile(script) || !scope.project.documents.isNotExecutable(script)) continue;
      const message = `${path} is run directly, but is not executable.`;
      yield { span: nodeAt(hook, 'command'), message, hint: `Run git add --chmod=+x ${script}.` };
    }
  }
}

function unknownEvent({ key, keySpan }: MapEntry): Fault {
  const letters = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '');
  const meant = EVENTS.find((event) => letters(event) === letters(key) || isTypo(event, key));
  const message = `Claude Code has no event called ${key}, and ignores its hooks.`;
  return { span: keySpan, message, hint: suggest(meant), basis: meant ? undefined : 'unknown-event' };
}

function* misshapen(matchers: DataNode): Iterable<readonly [DataNode, string]> {
  if (matchers.type !== 'list') yield [matchers, 'The event is not a list of matchers'];
  for (const matcher of itemsAt(matchers)) {
    const pattern = nodeAt(matcher, 'matcher');
    if (nodeAt(matcher, 'hooks')?.type !== 'list') yield [matcher, 'This entry has no list called hooks'];
    else if (pattern && pattern.type !== 'scalar') yield [pattern, 'This matcher is not text'];
    for (const hook of itemsAt(matcher, 'hooks')) {
      const type = stringAt(hook, 'type');
      if (type === undefined) yield [hook, 'This hook has no type'];
      else if ((type === 'command' || type === 'prompt') && !nodeAt(hook, type))
        yield [hook, `This hook has no ${type}`];
    }
  }
}
