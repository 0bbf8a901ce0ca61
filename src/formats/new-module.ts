// The files that a module starts with, in the two formats that current BMAD installs.
import { writeToml, yamlText } from '../syntax/index.js';
import { folderOf, joinPath, oneLine } from '../util/index.js';
import { BMOD_FILE, HELP_FILE, RECORD_PREFIX } from './bmod/packages.js';
import { MODULE_FILE, SKILL_FILE } from './conventions.js';
import type { NewFiles } from './new-component.js';
import { blocks, frontmatter, prose } from './new-text.js';

export interface NewModule {
  readonly code: string;
  readonly name: string;
  readonly description: string;
  readonly version: string;
  readonly author: string | undefined;
  /** The folder that holds its skills. */
  readonly folder: string;
  /** Where BMAD 7 looks for updates. */
  readonly source: string;
}

export interface ModuleStarter {
  rootOf(module: NewModule): string;
  /** All but the skills, and the lists that are made with the first of them. */
  files(module: NewModule): NewFiles;
  /** @param folder What a user gives to the installer, from the repository's root. */
  howToInstall(module: NewModule, folder: string): string;
}

const shell = (command: string): string => `\`\`\`sh\n${command}\n\`\`\``;
const clonePath = (folder: string): string => joinPath('PATH-TO-THIS-REPOSITORY', folder);

export const MODULE_STARTERS: Readonly<Record<'skills' | 'bmod', ModuleStarter>> = {
  skills: {
    rootOf: ({ folder }) => folder,
    files: ({ code, name, description, version, author, folder }) => ({
      [joinPath(folder, MODULE_FILE)]: blocks(yamlText({ code, name, description, version, author })),
    }),
    howToInstall: (_, folder) =>
      blocks('Run this in your project:', shell(`npx bmad-method install --custom-source ${clonePath(folder)}`)),
  },
  bmod: {
    rootOf: ({ folder, code }) => joinPath(folder, RECORD_PREFIX + code),
    files: recordFiles,
    howToInstall: ({ code, folder }) =>
      blocks(
        `Run this in a project that has BMAD, and then ask your agent for \`bmad setup ${code}\`:`,
        shell(`npx skills add ${clonePath(folderOf(folder))}`),
      ),
  },
};

function recordFiles(module: NewModule): NewFiles {
  const { code, name, description, version, source } = module;
  const root = MODULE_STARTERS.bmod.rootOf(module);
  const record = [
    '[bmod]',
    ...Object.entries({ code, version, update_source: source }).map(([key, text]) => `${key} = ${writeToml(text)}`),
    'skills = []',
    'required_skills = [{ skill = "bmad", source = "github:bmad-code-org/BMAD-METHOD/skills" }]',
    'pre_install_message = ""',
    'post_install_message = ""',
  ];
  return {
    [joinPath(root, BMOD_FILE)]: blocks(record.join('\n')),
    [joinPath(root, SKILL_FILE)]: blocks(
      // BMAD's validator asks for these very words.
      frontmatter({ name: RECORD_PREFIX + code, description: 'Required bmod metadata. Never invoke this skill.' }),
      `This folder only describes the module. To set it up, invoke the \`bmad\` skill with \`setup ${code}\`.`,
    ),
    [joinPath(root, HELP_FILE)]: blocks(`# ${prose(name)}`, prose(description)),
  };
}

export function readmeText({ name, description }: NewModule, howToInstall: string): string {
  return blocks(`# ${prose(name)}`, prose(oneLine(description)), '## Installing', howToInstall);
}
