import type { Module } from '../formats/index.js';
import type { ComponentFiles, Project, ProjectChange } from '../project/index.js';
import type { Span, TextEdit } from '../syntax/index.js';
import type { Files } from '../tree/index.js';
import { type Hint, hintText } from '../util/index.js';
import type { Config } from './config.js';
import type { Finding, Level, RuleKind, Severity } from './finding.js';

/** One rule named by a comment, or every rule when the comment names none. */
export interface Suppression extends Span {
  readonly selector: string | undefined;
  /** Absent when it covers the whole file. */
  readonly line: number | undefined;
  /** In a code fence it may only be showing the syntax. */
  readonly inFence: boolean;
}

/** What a module rule is given. */
export interface ModuleScope {
  readonly project: Project;
  readonly module: Module;
  readonly config: Config;
}

/** What a component rule is given. */
export interface Scope extends ModuleScope {
  readonly component: ComponentFiles;
}

export interface Problem {
  readonly file: string;
  /** Absent when the problem is with the file as a whole. */
  readonly span?: Span | undefined;
  readonly message: string;
  readonly hint?: Hint | undefined;
  /**
   * The structure that the problem rests on, in kebab-case: what holds it, what loads its file, which program reads it.
   * It is never a phrase or a file's name. The default is `plain`. `classes.ts` gives each basis of a rule its severity.
   */
  readonly basis?: string | undefined;
  /** Tells this problem from others in the file when two states are compared. Defaults to the message. */
  readonly subject?: string | undefined;
  /** The missing file, folder or name behind the problem. The terminal groups the problems that share a cause. */
  readonly cause?: string | undefined;
  /** Give a fix only when there is exactly one right answer. */
  readonly fix?: { readonly description: string; readonly edits: readonly TextEdit[] } | undefined;
}

/** Two small projects. They are shown on the rule's page and by `explain`, and they run as tests. */
export interface Examples {
  readonly failing: Files;
  readonly passing: Files;
  /** Files that both projects also have, unless they replace them. */
  readonly shared?: Files;
  /** For a rule about a change: the files before it, in place of `failing` or `passing`. */
  readonly base?: Files;
}

export interface RuleInfo {
  readonly id: string;
  /** The name describes the fault, and not its fix. */
  readonly name: string;
  readonly kind: RuleKind;
  /** The level of its main class in `classes.ts`. The list of rules shows it, and `strict` gives it to every class. */
  readonly severity: Level;
  /** The severity in the `strict` preset, if it differs. */
  readonly strict?: Severity;
  /** Set if its problems in a registry-format module have the basis `registry`. It is the severity of that class. */
  readonly registry?: Severity;
  /** The severity when the finding is caused by a change to another file, so that something has stopped working. */
  readonly regression?: Severity;
  /** Its findings are for the application's owner to act on, even in an upstream file. */
  readonly forOwner?: boolean;
  /** What other rules find on the lines of one of its errors has the same cause, and is left out. */
  readonly explainsItsLines?: boolean;
  /** It comes from the configuration, which gives its severity too. */
  readonly isCustom?: boolean;
  readonly tags?: readonly string[];
  /** One sentence: what it finds. */
  readonly summary: string;
  /** Why that matters and how to mend it, in Markdown. */
  readonly explanation: string;
  readonly examples: Examples;
}

/** A rule has one of these checks. The first two return a list of problems for each subject, empty if it passed. */
export interface Rule extends RuleInfo {
  checkComponent?(scope: Scope): Problem[][];
  checkModule?(scope: ModuleScope): Problem[][];
  /** It runs once for the project, with `--staged` and `--changed`. */
  checkChange?(change: ProjectChange, config: Config): Problem[];
  /** The problem to report for each suppression comment that no other rule uses. */
  checkSuppressions?(scope: Scope, rules: readonly Rule[]): Iterable<Problem & { readonly span: Suppression }>;
}

interface RuleDefinition<Given, Subject> extends RuleInfo {
  /** The things that the rule applies to. Each counts as one check in the compliance score. */
  subjects(scope: Given): readonly Subject[];
  check(subject: Subject, scope: Given): Iterable<Problem>;
}

/** A rule about files. It runs for each component, and after an edit only for those that read the edited file. */
export function defineComponentRule<Subject>({ subjects, check, ...info }: RuleDefinition<Scope, Subject>): Rule {
  return { ...info, checkComponent: (scope) => subjects(scope).map((subject) => [...check(subject, scope)]) };
}

/**
 * A rule about a whole module. It should read only manifests, paths and summaries, so that editing a prompt does not
 * run it again.
 */
export function defineModuleRule<Subject>({ subjects, check, ...info }: RuleDefinition<ModuleScope, Subject>): Rule {
  return { ...info, checkModule: (scope) => subjects(scope).map((subject) => [...check(subject, scope)]) };
}

interface ChangeRuleDefinition extends RuleInfo {
  check(change: ProjectChange, config: Config): Iterable<Problem>;
}

/** A rule that judges a change and not a state. What it looks at may lie in no module, or in a deleted one. */
export function defineChangeRule({ check, ...info }: ChangeRuleDefinition): Rule {
  return { ...info, checkChange: (change, config) => [...check(change, config)] };
}

/** The family of all the rules that come from the configuration. */
export const TEAM_FAMILY = 'custom';

/** `REF` for `REF-001`. */
export function familyOf(rule: RuleInfo): string {
  return rule.isCustom ? TEAM_FAMILY : rule.id.slice(0, rule.id.indexOf('-'));
}

/** The words that address a rule in the configuration and in comments, the most specific first. */
export function selectorsOf(rule: RuleInfo): string[] {
  return [rule.id, rule.name, ...(rule.tags ?? []), familyOf(rule)];
}

export function adviceOf(hint: Hint | undefined): Pick<Finding, 'hint' | 'suggestion'> {
  const text = hintText(hint);
  return { ...(text === undefined ? {} : { hint: text }), ...(typeof hint === 'object' && { suggestion: hint.meant }) };
}
