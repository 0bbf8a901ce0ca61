// The tools that set a project's version themselves. Writing it behind their back would put them out of step.
import type { Project } from '../../project/index.js';
import { nodeAt, toPlain } from '../../syntax/index.js';
import { joinPath, nearest } from '../../util/index.js';

export interface VersionOwner {
  readonly tool: string;
  /** What shows that the project uses it. */
  readonly file: string;
}

const TOOLS = [
  {
    tool: 'release-please',
    files: ['release-please-config.json', '.release-please-manifest.json', '.github/release-please.yml'],
    call: /\brelease-please(?:-action@| (?:release-pr|github-release|manifest))/,
  },
  {
    tool: 'semantic-release',
    files: [
      ...['', '.json', '.yaml', '.yml', '.js', '.cjs', '.mjs', '.ts'].map((ending) => `.releaserc${ending}`),
      ...['js', 'cjs', 'mjs', 'ts'].map((ending) => `release.config.${ending}`),
    ],
    call: /\bsemantic-release(?:-action)?(?![\w/-])/,
  },
  { tool: 'Changesets', files: ['.changeset/config.json'], call: /\bchangesets\/action@|\bchangeset version\b/ },
];
const PIPELINE = /^(?:\.github\/workflows\/[^/]+|\.gitlab-ci)\.ya?ml$/;

/** Looks for a tool's configuration in the module's folder and above it, and for a script or a pipeline that runs it. */
export function versionOwner({ files, documents }: Project, moduleRoot: string): VersionOwner | undefined {
  const firstWith = (file: string, text: string): VersionOwner | undefined => {
    const found = TOOLS.find(({ call }) => call.test(text));
    return found && { tool: found.tool, file };
  };
  const inFolder = nearest(moduleRoot, (folder): VersionOwner | undefined => {
    const [configured] = TOOLS.flatMap(({ tool, files: names }) =>
      names.map((name) => ({ tool, file: joinPath(folder, name) })).filter(({ file }) => files.isFile(file)),
    );
    const file = joinPath(folder, 'package.json');
    const data = files.isFile(file) ? documents.get(file)?.data : undefined;
    if (configured || !data) return configured;
    if (nodeAt(data, 'release', 'branches') ?? nodeAt(data, 'release', 'plugins'))
      return { tool: 'semantic-release', file };
    return firstWith(file, JSON.stringify(['scripts', 'devDependencies'].map((key) => toPlain(nodeAt(data, key)))));
  });
  const inPipeline = (file: string): VersionOwner | [] =>
    firstWith(file, documents.get(file)?.text.replace(/(?:^|\s)#.*|\bname:.*/gm, '') ?? '') ?? [];
  return inFolder ?? files.paths.filter((path) => PIPELINE.test(path)).flatMap(inPipeline)[0];
}
