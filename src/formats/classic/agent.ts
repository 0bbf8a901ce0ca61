import { classicAgentValidator } from '../../../rules/schemas/validators.js';
import {
  type Document,
  type Documents,
  entryOf,
  innerSpan,
  type Span,
  scanTags,
  stringAt,
  type Tag,
} from '../../syntax/index.js';
import type { FileIndex } from '../../tree/index.js';
import { folderOf, isWithin, joinPath, relativePath, stemOf } from '../../util/index.js';
import { dataMenu, type Menu, triggersIn } from '../agent-menu.js';
import { type AgentForm, dataPart, PERSONA_FIELDS, textPart, wholeFile } from '../agent-profile.js';
import { isAgentYaml, isInSidecar, isReadme, MATERIAL_FOLDER } from '../conventions.js';
import type { Agent, Module } from '../model.js';

/** `*.agent.yaml`. */
export const YAML_AGENT: AgentForm = {
  keys: { identity: 'metadata', persona: 'persona', menu: 'menu' },
  compiledFrom: 'agent',
  schema: classicAgentValidator,
  definitionIn: wholeFile,
  partsOf({ main, data }) {
    const agent = entryOf(data, 'agent')?.value;
    return {
      identity: dataPart(main, agent, 'metadata', ['id', 'name', 'title']),
      persona: dataPart(main, agent, 'persona', PERSONA_FIELDS),
      menu: dataMenu(main, entryOf(agent, 'menu')),
    };
  },
};

/** The Markdown with embedded XML that the installer compiles from `*.agent.yaml`. */
export const COMPILED_AGENT: AgentForm = {
  keys: { identity: 'agent', persona: 'persona', menu: 'menu' },
  isGenerated: true,
  unclosedTagIn,
  definitionIn: (main) => (unclosedTagIn(main) ? undefined : wholeFile(main)),
  partsOf({ main }) {
    const tag = findElement(main, 'agent')?.tag;
    const persona = findElement(main, 'persona');
    const missing = ['name', 'title'].filter((name) => !tag?.attributes.get(name)?.value.trim());
    return {
      identity: { file: main.path, span: tag, missing, text: '' },
      persona: persona && textPart(main, persona.tag, main.slice(persona.content).replace(/<[^<>]*>/g, '')),
      menu: compiledMenu(main),
    };
  },
};

/** The agents that are one file each: any `*.agent.yaml`, and the files in `agents/` that `formOf` knows. */
export function findAgentFiles(
  module: Module,
  files: FileIndex,
  documents: Documents,
  formOf: (file: string) => Agent['form'] | undefined = (file) => compiledFormOf(file, documents),
): Agent[] {
  return module
    .filesIn(undefined)
    .filter((file) => mayBeAgent(module, file))
    .flatMap((file): Agent[] => {
      const form = isAgentYaml(file) ? 'yaml' : formOf(file);
      if (!form) return [];
      const name = stemOf(file).replace(/\.agent$/, '');
      return [{ kind: 'agent', name, file, form, sidecar: sidecarOf(module, file, name, files), skill: undefined }];
    });
}

export function compiledFormOf(file: string, documents: Documents): 'compiled' | undefined {
  return file.endsWith('.md') && /^[ \t]*<agent\s/m.test(documents.get(file)?.text ?? '') ? 'compiled' : undefined;
}

export function findUnloadableAgents(module: Module, documents: Documents): string[] {
  return module.files
    .filter((file) => folderOf(file) === joinPath(module.root, 'agents') && !isReadme(file))
    .filter(
      (file) =>
        !/\.(?:customize|spec)\.|\.(?:bak|backup|old|orig)$/.test(file) &&
        !module.agents.some((agent) => agent.file === file),
    )
    .filter((file) => /^agent:|^#+ .*\bpersona\b/im.test(documents.get(file)?.text ?? ''));
}

/** The files in `agents/` that give a character in free Markdown, which no installer compiles. */
export function findFreeAgents(module: Module, documents: Documents): Agent[] {
  const withPersona = findUnloadableAgents(module, documents);
  const isCharacter = (file: string): boolean =>
    withPersona.includes(file) ||
    file.endsWith('.agent.md') ||
    /^\W*you are\b|^#+ .*\bidentity\b/im.test(documents.get(file)?.text ?? '');
  return module.files
    .filter((file) => folderOf(file) === joinPath(module.root, 'agents') && file.endsWith('.md'))
    .filter((file) => !isReadme(file) && !/\.(?:customize|spec)\./.test(file) && isCharacter(file))
    .map((file): Agent => {
      const name = stemOf(file).replace(/\.agent$/, '');
      return { kind: 'agent', name, file, form: 'markdown', sidecar: undefined, skill: undefined };
    })
    .filter(({ name, file }) => !module.agents.some((agent) => agent.file === file || agent.name === name));
}

function mayBeAgent(module: Module, file: string): boolean {
  if (!file.includes('agent') || !isWithin(file, module.root)) return false;
  const inside = relativePath(module.root, file);
  if (!inside.startsWith('agents/') && !isAgentYaml(file)) return false;
  if (isInSidecar(inside) || isReadme(file) || MATERIAL_FOLDER.test(inside) || /(?:^|\/)\./.test(inside)) return false;
  return !/^(?:tests?|sub-modules)\/|fixtures\//.test(inside);
}

function sidecarOf(module: Module, file: string, name: string, files: FileIndex): string | undefined {
  const places = [folderOf(file), ...(module.install ? [`${module.install.folder}/_memory`] : [])];
  return places.map((place) => joinPath(place, `${name}-sidecar`)).find((folder) => files.isFolder(folder));
}

export type AgentType = 'simple' | 'expert' | 'module';

/** An expert has a sidecar, a module agent belongs to its module or runs its workflows, and a simple one stands alone. */
export function agentTypeOf({ file, form, sidecar }: Agent, module: Module, documents: Documents): AgentType {
  if (sidecar !== undefined) return 'expert';
  if (form === 'v4' || form === 'skill') return 'module';
  const document = documents.get(file);
  const owner = form === 'yaml' ? stringAt(document?.data, 'agent', 'metadata', 'module') : undefined;
  return owner === module.name || document?.text.includes('workflows/') ? 'module' : 'simple';
}

/**
 * Finds an element of a compiled agent. The prose also mentions tags, so a tag counts only at the start of a line or
 * right after another tag.
 */
export function findElement({ text }: Document, name: string): { tag: Tag; content: Span } | undefined {
  const tag = scanTags(text, name).find(({ start }) =>
    /(?:^|[\n>])[ \t]*$/.test(text.slice(Math.max(0, start - 80), start)),
  );
  return tag && { tag, content: innerSpan(text, tag) };
}

function unclosedTagIn(document: Document): Tag | undefined {
  return ['agent', 'activation', 'persona', 'menu']
    .filter((name) => !document.text.includes(`</${name}>`))
    .map((name) => findElement(document, name)?.tag)
    .find((tag) => tag && !tag.selfClosing);
}

function compiledMenu(document: Document): Menu | undefined {
  const menu = findElement(document, 'menu');
  if (!menu) return undefined;
  const items = scanTags(document.text, 'item', menu.content);
  const triggers = items.flatMap(({ attributes }) => {
    const command = attributes.get('cmd');
    return command ? triggersIn(command.value, command) : [];
  });
  return { file: document.path, span: menu.tag, isEmpty: !document.slice(menu.content).includes('<item'), triggers };
}
