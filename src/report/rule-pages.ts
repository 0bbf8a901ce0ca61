import { familyOf, type Level, type RuleInfo, type RuleKind } from '../lint/index.js';
import { languageOf } from '../syntax/index.js';
import type { Files } from '../tree/index.js';
import { groupBy, markdownText } from '../util/index.js';

const MAX_EXAMPLE_LINES = 80;

const FAMILY_TITLES: Readonly<Record<string, string>> = {
  SYN: 'Syntax',
  REF: 'References',
  CYC: 'Cycles',
  AGT: 'Agents',
  WFL: 'Workflows',
  MOD: 'Modules',
  SKL: 'Skills',
  INS: 'Installing',
  RND: 'Rendering',
  CFG: 'Settings',
  CMD: 'Commands in skills',
  PLG: 'Plugins',
  BMD: 'BMAD 7 modules',
  STY: 'Style',
  CST: 'Context cost',
  ELI: 'Elicitation',
  LOOP: 'Loop modules',
  OVR: 'Overrides',
  APP: 'Applications',
  SUP: 'Suppression comments',
};

export interface RuleJson {
  readonly id: string;
  readonly name: string;
  readonly kind: RuleKind;
  /** `registry` is what `recommended` gives in a module of that format. */
  readonly presets: Readonly<Record<'recommended' | 'registry' | 'strict', Level>>;
  readonly tags: readonly string[];
  readonly summary: string;
}

export function ruleAsJson({ id, name, kind, severity, registry, strict, tags = [], summary }: RuleInfo): RuleJson {
  const presets = { recommended: severity, registry: registry ?? severity, strict: strict ?? severity };
  return { id, name, kind, presets, tags, summary };
}

/** The examples as text that fits on a page. */
export function shownExamples({
  examples,
}: RuleInfo): Record<'failing' | 'passing' | 'shared', Record<string, string>> {
  const shown = (files: Files = {}): Record<string, string> =>
    Object.fromEntries(Object.entries(files).map(([path, content]) => [path, shownContent(content)]));
  return { failing: shown(examples.failing), passing: shown(examples.passing), shared: shown(examples.shared) };
}

/** One rule in Markdown, for its page and for `explain`. */
export function rulePage(rule: RuleInfo): string {
  const { id, name, kind, presets, tags, summary } = ruleAsJson(rule);
  const { failing, passing, shared } = shownExamples(rule);
  const hasShared = Object.keys(shared).length > 0;
  const inRegistry = presets.registry === presets.recommended ? '' : ` (${presets.registry} in the registry format)`;
  const facts = [
    `- Kind: ${kind}`,
    `- Recommended: ${presets.recommended}${inRegistry}`,
    `- Strict: ${presets.strict}`,
    ...(tags.length > 0 ? [`- Tags: ${tags.join(', ')}`] : []),
  ];
  const blocks = [
    name === id ? `# ${id}` : `# ${id} ${name}`,
    rule.isCustom ? markdownText(summary) : summary,
    facts.join('\n'),
    rule.explanation,
    ...exampleSection('Fails', failing, hasShared),
    ...exampleSection('Passes', passing, hasShared),
    ...exampleSection('The rest of both projects', shared, false),
  ];
  return `${blocks.join('\n\n')}\n`;
}

export function ruleIndexPage(rules: readonly RuleInfo[]): string {
  const sections = [...groupBy(rules, familyOf)].flatMap(([family, members]) => {
    const rows = members
      .toSorted((a, b) => a.id.localeCompare(b.id, 'en'))
      .map(ruleAsJson)
      .map(({ id, name, summary, presets }) => [
        `[${id}](${id}.md)`,
        name,
        summary.replaceAll('|', '\\|'),
        ...Object.values(presets),
      ]);
    const header = ['Id', 'Name', 'Finds', 'Recommended', 'Registry', 'Strict'];
    const table = [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
    return [`## ${FAMILY_TITLES[family] ?? family}`, table.join('\n')];
  });
  const introduction = [
    '`npm run docs` generates these pages from the rule files, and `bmad-lint explain RULE` prints one.',
    'The last three columns give the severity in the `recommended` preset, in that preset for a registry-format module,',
    'and in `strict`. [Configuration](../configuration.md) shows how to change them.',
  ];
  return `${['# Rules', introduction.join('\n'), ...sections].join('\n\n')}\n`;
}

function exampleSection(title: string, files: Readonly<Record<string, string>>, hasShared: boolean): string[] {
  const blocks = Object.entries(files).map(([path, text]) => {
    const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
    return `\`${path}\`\n\n${fence}${languageOf(path)}\n${text.trimEnd()}\n${fence}`;
  });
  if (blocks.length > 0) return [`## ${title}`, ...blocks];
  return hasShared ? [`## ${title}`, 'Only the files that both projects have.'] : [];
}

function shownContent(content: string | Uint8Array): string {
  if (typeof content !== 'string')
    return `(the bytes ${Buffer.from(content)
      .toString('hex')
      .replace(/..(?!$)/g, '$& ')})`;
  const rows = content.trimEnd().split('\n');
  return rows.length > MAX_EXAMPLE_LINES
    ? `${rows.slice(0, 5).join('\n')}\n(and ${rows.length - 5} more lines)`
    : content;
}
