// The English that bmad-lint reads in prompts. Wording only breaks a tie: it may tell an order from a mention, and structure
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
export const MADE_UP_USER: RegExp =
  /^(?:user(?:name)?|you|me|name|your.*|my.*|example|demo|someone|runner|node|linuxbrew|shared|path|windows|program|temp|tmp|foo)$/i;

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
export const POINTS_ON: RegExp = /→|->|\b(?:next|move to)\b/i;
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
export const ORDER_TO_GO_ON: RegExp = pattern`\b(?:load|read|${GO})\b[^.;{}\x60[\]]{0,60}[\x60*[]*$`;
export const REST_OF_ORDER: RegExp = /^[`*]*(?: (?:to|and) (?:begin|start|execute|follow|continue)\b[^.\n]*)?/;
export const NAMES_NEXT_STEP: RegExp = pattern`\{next_?step\w*\}|\b(?:load|${GO})\b.*\bstep-\d[\w-]*\.md`;
export const GOING_ON: RegExp = /\b(?:next|proceed\w*|continu\w+|mov(?:e|ing)|advanc\w+|transition\w*)\b[^.;]*$/i;
export const TITLE_BEFORE_COUNTER: RegExp =
  /(?<=\b(?:move|proceed|continue)(?: on)? to )(?:(?! to )[^\n(){}`])+(?= \(step \d+[a-z]? of \d+\))/gi;
/** A line that tells the user where the run goes, in words that may be the old next step's. */
export const ANNOUNCES_NEXT: RegExp =
  /^.*(?:\[C\].*\bto (?!(?:the )?(?:next|document)\b)|\bnext(?: step| up)?\W{0,2}:\W* (?![\s`{]))\S.*/gim;
export const CALLED_LAST: RegExp = /\b(?:final|last) step\b|\(final\)/gi;
export const STEP_HEADING: RegExp = /^\W*(?:step|phase|stage) \d/i;
export const RESUMES: RegExp = /(?:^|[-_])(?:continue|continuation|resume)(?![a-z])/i;
/** A jump such as `<goto step="999">Exit</goto>` says in words that it ends the run. */
export const SAYS_EXIT: RegExp = /^\s*(?:exit|end|stop|halt|abort)(?: (?:the )?workflow)?\.?\s*<\/goto>/i;
export const DELEGATES: RegExp = /\bsub-?(?:agents?|process(?:es)?)\b/i;

// Stopping for a person

const PERSON = String.raw`(?:users?|humans?|operator|person|\{+user_name\}+)`;
const PROGRAM = '(?:[a-z]{0,20}agent|model|script|tool|server|system|it)s? ';
const APPROVAL = '(?:approval|confirmation|sign-?off|go-ahead|consent)';
const ANSWER = `(?:${APPROVAL}|answers?|reply|responses?|choice|selection|input|decision|feedback|pick|yes)`;
/** The only words allowed between "wait for" and the answer. Others would match "the subagent's response". */
const WHOSE = "(?:(?:the|an?|their|your|explicit|numbered|clear|final|user['’]?s?)[ *_]+){0,3}";

const HALTS = [
  `(?:(?:wait|pause|stop|halt|am waiting)[*_]*(?: here)? (?:for|until)|await)[ *_]+${WHOSE}(?:${PERSON}|${ANSWER})(?![a-z])`,
  // "But wait" is an exclamation, not an instruction.
  String.raw`(?:halt|stop|pause)\W{1,6}(?:\w+\W{1,4}){0,2}(?!(?<=\bbut )wait)(?:a?wait|ask|confirm|request guidance|give the ${PERSON})\b`,
  `(?<!^#.{0,80})(?:get|obtain|request|seek|ask(?: the ${PERSON})? for) ${WHOSE}${APPROVAL}`,
  String.raw`ask\b[^.]{0,80} and wait\b`,
  // A module may have its own word for the person, as in "wait for the traveller to choose".
  String.raw`wait for (?:the )?(?!${PROGRAM})[a-z]{1,20} to (?:choose|pick|decide|approve|agree|confirm)\b`,
  `ask (?:the )?${PERSON} to (?:approve|confirm)|confirm with (?:the )?${PERSON}`,
  String.raw`(?:do not|don['’]t|never) (?:proceed|continue|go on)[\w -]{0,30}? (?:until|without) ${WHOSE}(?:${PERSON} (?!select)|${APPROVAL})`,
];

export const HALTS_FOR_PERSON: RegExp = everywhere(pattern`\b(?:${HALTS.join('|')})`);
export const NEGATED: RegExp =
  /(?:\b(?:not|never|no|without|forbidden|skip|instead of|rather than)|n['’]t)\b[^.,;:—–]{0,40}$|^\W*❌/i;
/** Matches a line that only talks about menus: a rule for all steps, or a description of what an option does. */
export const ABOUT_MENUS: RegExp =
  /\b(?:at|if an?|when an?|every|each) (?:menus?|checkpoints?)\b|^\W*(?:if|when|on)\W+(?:\w+ ){0,3}\W*\[[A-Z]\]/i;
/** A section with such a heading lists how to judge the step afterwards, and gives no instructions. */
export const REVIEW_HEADING: RegExp =
  /\b(?:success|failures?)\b.*\b(?:metrics|modes|criteria)\b|^\W*(?:system )?(?:success|failure)\W*$/i;
/** A section with such a heading is repeated in every step, whether or not the step stops. */
export const BOILERPLATE_HEADING: RegExp = /\b(?:universal|general|global) rules\b/i;
export const LATER_CONDITION: RegExp =
  /^[^.;:]{0,60}\b(?:unless|only (?:if|when))\b|^[^>]{0,200}\b(?:if=|optional=["']true)/i;
export const ASKING: RegExp =
  /\b(?:ask|a?wait|halt|pause|approv|confirm|sign.?off|go-ahead|consent|permission)|\b(?:users?|humans?|they|let them)\b.{0,40}\b(?:cho[io]|pick|select|deci[ds]|repl[yi]|respon|answer|agree|accept|say)|\b(?:prompt|check with|hear from|let) the (?:user|human)|\by\/n\b/i;
export const IN_CASE: RegExp = /\b(?:if|unless|otherwise|in case)\b(?<!\b(?:ask|asks|user|them|check|see) if)/i;
export const ASKS_NOBODY: RegExp = /\b(?:automatic|auto-)|<!--|\{#/i;
export const MAKES_OPTIONAL: RegExp = /\b(?:if|else|unless|optional|only when|otherwise|in case)\b/i;
export const COMMON_WORD: RegExp = /^(?:the|and|for|to|of|with|is|it|if|this|that|from|then)$/i;
export const WAITS: RegExp = /\b(?:a?wait|halt|stop|pause)|<ask\b/i;
export const WAY_ON: RegExp = /\b(?:proceed|continue|next section|no further)\b/i;
/** "After the user selects [C]", "when 'C' is selected" and "IF C:". */
export const AWAITED_CHOICE: RegExp =
  /\b(?:[Ss]elect|[Cc]hoos|[Pp]ick|[Tt]ype)(?:e?s|e|ing)? +\**(?:\[([A-Z]{1,2})\]|['"`]([A-Z]{1,2})['"`]|([B-HJ-Z])\b)|\b([A-Z])\b[\]'"`*]*(?: \[[^\]\n]*\])? (?:is|was|has been) (?:selected|chosen)|^[\s*#-]*I[Ff] \W?([A-Z]{1,2})\W?(?::| \()/gm;
export const DENIES: RegExp = /\b(?:not|never|instead)\b/i;
export const LEAVES_TO_USER: RegExp = /\b(?:(?:ask|tell|remind|have)s? the user to|suggest|recommend)/i;

// Giving a variable its value

export const GETS_VALUE: RegExp = /^\}\}?\W{0,3} ?(?:=|:|\u2190|is |as |to |from |\()/i;
export const GIVES_VALUE: RegExp =
  /\b(?:as|set|bind|resolve|store|derive|compute|determine|capture|becomes|is|into)\b[^.]{0,40}\{$/i;
export const SETS_FILE: RegExp = /\b(?:as|set|bind|resolve|determine)\W{1,4}\{_\}|\{_\}\W{0,3} ?(?:=|is )/i;

// What a skill or a document says of itself

export const SAYS_WHEN_TO_USE: RegExp = /\bused? (?:[\w-]+ ){0,3}(?:when|whenever|if)\b|^deprecated\b/i;
export const SAYS_DEPRECATED: RegExp = /^\W*deprecated\b/i;
export const DECLARES_ROOT: RegExp =
  /\b(?:relative|resolves?|starts?)\b[^.\n]{0,60}\bskill(?:['’]s)?[ -](?:root|folder|directory)/i;
export const ORDER_TO_RUN: RegExp = /\b(?:run|execute)\b[\s:*]{1,4}`$/i;
export const TELLS_HISTORY: RegExp = /\b(?:formerly|previously (?:called|named|known)|renamed|used to be)\b/i;
export const MENU_HEADING: RegExp = /\b(?:menu|commands|capabilities|workflows|agents|skills)\b/i;
