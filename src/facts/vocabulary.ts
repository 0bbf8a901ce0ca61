// All the English that bmad-lint knows. Wording only breaks a tie: it may tell an order from a mention, and structure
// decides the rest. So a wrong finding is mended by its class's severity, and not by a new phrase here.

const pattern = (source: TemplateStringsArray, ...parts: string[]): RegExp =>
  new RegExp(String.raw(source, ...parts), 'i');
const everywhere = ({ source }: RegExp): RegExp => new RegExp(source, 'gi');

/** The verbs that pass control to another file. */
const GO = 'follow|execute|proceed|continue|(?:go|route|return|jump|skip|back|move)(?: back| directly| on)? to';
/** The verbs that open a file. */
const OPEN = '(?:re)?load(?:ing)?|(?:re-?)?read';
const DO_NOT = "do not|don't|never";
const IF = 'if|unless|otherwise';

// What a sentence says about a path or a name in it

export const ORDER: RegExp = everywhere(
  pattern`\b(?:${OPEN}|${GO}|following|executing|run|invoke|use|using|open|consult|governed by|next step)\b`,
);
export const WRITE: RegExp =
  /\b(?:writ(?:e|es|ing|ten)|sav(?:e|es|ed|ing)|creat(?:e|es|ed|ing)|generat(?:e|es|ed|ing)|outputs?|author|emit|append|store|delete|remove|mkdir|scaffold|(?:copy|move|rename)\b.*\b(?:to|into|as))\b/gi;
/** After a verb of writing, these introduce what the output is made from. */
export const MADE_FROM: RegExp = /\b(?:from(?: the)?|per|in|see|by|with)\W*$/i;
export const FOR_EXAMPLE: RegExp =
  /\be\.g\b|\bi\.e\b|\bfor (?:example|instance)\b|\bexamples?(?: \w+){0,2}\W{0,3}[:(,]|\b(?:example|like(?: th[ie]se?)?)\W{0,5}$|\bsuch as\b/i;
export const NOT_THIS: RegExp = pattern`\b(?:instead of|rather than|not|never|no|formerly|was|old|legacy)\s+\W{0,3}$|\b(?:wrong|bad|incorrect|correct|good|right|format|pattern|avoid)\W{0,3}:|\b(?:${DO_NOT}) (?:\w+ ){1,2}\W{0,3}$|\bgrep\b|[\u274c\u2717]`;
export const HYPOTHETICAL: RegExp = /\b(?:would|might|could)\b/i;
export const OWNER_BEFORE: RegExp =
  /\b(?:(?:user|project|repo(?:sitory)?|app(?:lication)?|caller)['’]s|(?:calling|target|new|generated|built|consuming|host) (?:skill|agent|workflow|module|project|repo\w*)|skill-local|(?:its|their) own|your (?:project|repo\w*)|the project has)\b[^.;]{0,40}$|\b(?:github|repo(?:sitory)?)\W+$/i;
export const OWNER_AFTER: RegExp =
  /^\W{0,3}(?:in|at|from|of|under) (?:the |your )?(?:user['’]s|target|project|repo|(?!th|same|current)[\w`* -]{1,40} skill\b)/i;
export const MAY_BE_ABSENT: RegExp =
  /\b(?:if|when|whether|where) (?:it |they |one |that file |the file |file )?(?:is |are )?(?:exists?|present|available|found)\b|\b(?:optional(?:ly)?|as (?:a )?fallback|to be (?:created|generated))\b|\b(?:check|see|look|search|scan)(?:s|ing)? (?:for|if|whether)\b/i;
/** Too loose for a path's own sentence, where the condition is often about another file. */
export const IF_PRESENT: RegExp = /\b(?:if|when|unless|where)\b[^.;]{0,80}\b(?:exists?|installed|available|present)\b/i;
export const TESTS_EXISTENCE: RegExp =
  /^\W{0,4}(?:file |folder |directory )?(?:already |still )?(?:exists|does(?: not|n't) exist|is (?:missing|absent|present))/i;
export const OUTPUT_TITLE: RegExp =
  /^[^a-z]*(?:\w+ )?(?:outputs?|artifacts?|deliverables?|creates|produces|writes|files created)\b/i;
export const EXAMPLE_TITLE: RegExp =
  /^[^a-z]*(?:(?:\w+ )?examples?\b|(?:before|old|was|wrong|bad|upstream|anti-patterns?)\W*$)/i;

// Names that stand for any name

export const MADE_UP_FILE: readonly RegExp[] = [
  /(?:^|\/)(?:your|my|some|example|anything|filename)(?:[-_.]|\/)|(?:^|\/)(?:file|name)\.\w+$/i,
  /(?:^|\/)[A-Z_]+\.(?:py|sh|[cm]?[jt]s)$|YYYY/,
];
export const MADE_UP_SKILL: RegExp =
  /(?:^|-)(?:name|my|your|some|example|foo|bar|xxx?|xyz)(?:-|$)|^(?:other-)?skill(?:-\w)?$/;

// Calling a skill

export const INVOKES: RegExp = /(?<!`)\binvok(?:e|es|ing)\W+(?:(?:via|the|skill)\W+){0,3}$/i;
export const SKILL_AFTER: RegExp = /^[`*]{0,3} skill\b(?![-'’]| (?:folder|director|file|name))/i;
export const SKILL_BEFORE: RegExp = /(?<![\w`-])skill[:*]{0,3} [`*]{1,3}$/i;
/** Words such as "adapted from", which show that the name after them is that of another project's skill. */
export const GIVES_CREDIT: RegExp =
  /\b(?:(?:adapted|ported|forked|vendored) from|(?:fork|port|adaptation|spirit) of|inspired by|upstream(?='s|\W+(?:bmad|counterpart|equivalent|skill|$)))\b(?:(?!(?<!e\.g)[.;!?] |\|).)*$/i;

// Passing control to a step

/** Unlike "load" or "use", these cannot be said of a template. */
export const HANDS_OVER: RegExp = pattern`\b(?:${GO})\b`;
export const HANDS_OFF: RegExp = pattern`\b(?:load(?:ing)?|${GO}|next(?: step)?\W{0,3}:)`;
export const POINTS_ON: RegExp = /→|->|\bnext\b/i;
export const FORBIDS_GOING_ON: RegExp = pattern`\b(?:${DO_NOT}|forbidden to|must not|before)\s+(?:\w+\s+){0,2}(?:${OPEN}|proceed|follow)`;
export const CONDITION: RegExp = pattern`\b(?:${IF}|else|until|while|or|options?|cases?|each|remain\w*|optional(?:ly)?|may|can|when(?:ever)? (?:the )?(?:user|human))\b|\[[A-Z0-9]\]`;
export const CONDITION_AFTER: RegExp = /\b(?:if|unless|until)\b/i;
export const CONDITION_TITLE: RegExp = /^\W*(?:\d\S* )?(?:if|on|when|option)\b/i;
/** A nested item, a table row, a tag, or an item with a label is one branch among several. */
export const BRANCH: RegExp = /^(?:\s|[|<>]|(?:[-*+]|\d+\.) +(?!\W*next)[^.:—–]{1,60}(?::\*\*|\*\*:| [—–] ))/i;
/** Every step's menu has a "Continue" item, and it is the normal way to the next step. */
export const CHOOSES_CONTINUE: RegExp = /\b(?:if|when|after)\b[^.:,]{0,30}?(?:\bC\b|\bcontinue\b)/i;
/** A line such as "Create step-02.md:" introduces the text of another file. */
export const WRITES_A_PROMPT: RegExp = /^\W*(?:add|write|create|generate)\b.*\.md\W*$/i;
