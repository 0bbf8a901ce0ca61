// Measures the linter on public repositories. See ecosystem/README.md.
import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { openBuild } from './build.js';
import { checkoutOf } from './checkouts.js';
import { groupBy, readTable, writeTable } from './data.js';
import { awaitingLabels, describe, printDifference, printPrecision, regraded, withVerdicts } from './findings.js';
import { printReplay, replay } from './replay.js';

const inProject = (path) => resolve(import.meta.dirname, '../..', path);

function wholeNumber(text) {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

const program = new Command('npm run ecosystem --')
  .option('--mirrors <folder>', 'read each repository from OWNER+NAME/repo in this folder, and clone nothing')
  .option('--only <names>', 'these batches or repositories, separated by commas', (text) => text.split(','))
  .option('--build <folder>', 'the build to measure', inProject('dist'))
  .option('--lists <folder>', 'where the repositories and labels are listed', inProject('ecosystem'))
  .option(
    '--cache <folder>',
    'where clones, checkouts and results are kept',
    inProject('node_modules/.cache/ecosystem'),
  )
  .configureHelp({ showGlobalOptions: true });

const options = program.opts();
const listFile = (name) => join(options.lists, `${name}.tsv`);

function chosenEntries() {
  const entries = readTable(listFile('repositories'));
  const isNamed = ({ repository, batch }, name) => name === repository || name === batch;
  const unknown = options.only?.find((name) => !entries.some((entry) => isNamed(entry, name)));
  if (unknown) throw new Error(`${listFile('repositories')} has no batch or repository named ${unknown}.`);
  return entries.filter((entry) => options.only?.some((name) => isNamed(entry, name)) ?? true);
}

function measure(dist = options.build) {
  const entries = chosenEntries();
  const isChosen = (label) => entries.some(({ repository }) => repository === label.repository);
  const all = readTable(listFile('findings'));
  const findings = withVerdicts(entries.flatMap(openBuild(dist, options).findingsIn), all);
  return { entries, findings, labels: all.filter(isChosen), otherLabels: all.filter((label) => !isChosen(label)) };
}

program
  .command('precision', { isDefault: true })
  .description('print how many findings of each class are real, and list the wrong and the unlabelled ones')
  .option('--update', "write this build's basis and severity beside each label")
  .action(({ update }) => {
    const { findings, labels, otherLabels } = measure();
    printPrecision(findings, labels);
    if (!update) return;
    const keyOf = ({ repository, file, line, rule }) => [repository, file, line.padStart(6), rule].join('\t');
    const rows = [...otherLabels, ...regraded(labels, findings)].sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
    // A merge can leave a label twice.
    writeTable(listFile('findings'), [...new Map(rows.map((row) => [keyOf(row), row])).values()]);
  });

program
  .command('sample')
  .description('list the findings to label next')
  .option('--notes <count>', 'also this many notes of each class from each repository', wholeNumber, 0)
  .action(({ notes }) => {
    const { entries, findings } = measure();
    const awaiting = groupBy(awaitingLabels(findings, notes), ({ repository }) => repository);
    for (const entry of entries.filter(({ repository }) => awaiting.has(repository))) {
      console.log(checkoutOf(entry, options));
      for (const finding of awaiting.get(entry.repository)) console.log(`  ${describe(finding)} ${finding.message}`);
    }
  });

program
  .command('compare <other>')
  .description('list the errors and warnings that this build adds and removes, against the build in another folder')
  .action((other) => printDifference(measure(other).findings, measure().findings));

program
  .command('replay')
  .description('put real commits through the hook, and list those that it stops')
  .option('--last <count>', 'at most this many commits of each repository', wholeNumber)
  .action(({ last = Number.POSITIVE_INFINITY }) => {
    const [build, labels] = [openBuild(options.build, options), readTable(listFile('commits'))];
    const entries = chosenEntries().map((entry) => ({ ...entry, replay: Math.min(Number(entry.replay), last) }));
    printReplay(entries.flatMap((entry) => replay(build, entry, labels, options)));
  });

try {
  program.parse();
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
