// FUZZ_RUNS multiplies the number of runs, and FUZZ_SEED picks other inputs.
import fc from 'fast-check';
import { expect, test } from 'vitest';

const FACTOR = Number(process.env.FUZZ_RUNS ?? 1);
const SEED = Number(process.env.FUZZ_SEED ?? 7);

export const seeded = (runs) => ({ seed: SEED, numRuns: runs * FACTOR });

export function fuzz(name, runs, arbitrary, check) {
  const options = { ...seeded(runs), includeErrorInReport: true };
  test(name, { timeout: 120_000 * FACTOR }, () => fc.assert(fc.property(arbitrary, check), options));
}

const words = (text) => text.split('¦');

/** Random characters would seldom form syntax, so texts are made of its pieces. */
export const PIECES = {
  any: words('\n¦\n¦\n\n¦ ¦ ¦  ¦\t¦a¦b¦1¦é¦e\u0301¦🧭¦\u00a0¦\u2028¦\uFEFF¦\\¦"¦\'¦,¦.¦-¦#¦__proto__¦constructor'),
  yaml: words(
    'a: ¦b:¦: ¦- ¦? ¦\n  ¦[¦]¦{¦}¦&x ¦*x ¦|\n  ¦>-\n  ¦|+\n¦!!str ¦! ¦---\n¦...\n¦ # c¦null¦"a b"¦\'\'¦<<: ¦%¦@',
  ),
  toml: words('a = ¦b.c = ¦ = ¦[a]\n¦[[a]]\n¦[a.b]\n¦[[a.b]]\n¦[¦]¦{¦}¦"a"¦"""¦\'\'\'¦1\n¦true\n¦[]\n¦{}\n¦2020-01-01'),
  csv: words(',¦,¦;¦""¦"a"¦"a,\nb"¦"a""b"¦" ¦skill¦after¦trip-plan'),
  markdown: words('---\n¦# ¦## ¦===¦```¦````¦~~~¦```yaml\n¦`¦> ¦- ¦1. ¦<!--¦-->¦[a](¦)¦](#a)¦|¦| Skill |\n¦**¦name: '),
  tags: words('<step¦<goto¦</step>¦<¦>¦/>¦ n="1"¦ step=\'2\'¦ a¦=¦<menu>¦</menu>¦<item cmd="a">¦<!--¦-->'),
  paths: words(
    './¦../¦/¦{project-root}/¦{installed_path}/¦_bmad/trip/¦a.md¦.yaml¦step-01-wishes.md¦{¦}¦{{¦}}¦{a}¦%¦%20¦*¦(¦Load ¦invoke ¦`trip-plan`¦skill:trip-plan¦nextStepFile: ',
  ),
  suppressions: words('<!-- bmad-lint-disable-next-line¦# bmad-lint-disable-file¦ REF-001¦ -->¦ -- why¦```\n'),
};

export function textOf(...kinds) {
  const piece = fc.constantFrom(...PIECES.any, ...kinds.flatMap((kind) => PIECES[kind]));
  return fc.array(piece, { maxLength: 24, size: 'max' }).map((pieces) => pieces.join(''));
}

/** A few cuts and insertions, to be made by `mutated`. */
export function mutationsOf(insertion) {
  const mutation = fc.record({
    at: fc.noBias(fc.nat(9999)),
    cut: fc.oneof(fc.constant(0), fc.nat(40)),
    toLineEnd: fc.boolean(),
    text: insertion,
  });
  return fc.array(mutation, { minLength: 1, maxLength: 3 });
}

export function mutated(original, mutations) {
  return mutations.reduce((whole, { at, cut, toLineEnd, text }) => {
    const start = at % (whole.length + 1);
    const rest = toLineEnd ? whole.slice(start).replace(/.*/, '') : whole.slice(start + cut);
    return (whole.slice(0, start) + text + rest).toWellFormed();
  }, original);
}

export function expectInside({ start, end }, text) {
  const isInside = Number.isInteger(start) && start >= 0 && start <= end && end <= text.length;
  if (!isInside) expect.fail(`${start} to ${end} is not a span of ${JSON.stringify(text)}`);
}

/** In order, apart and inside the text, as `spanAt` needs. */
export function expectSeparate(spans, text) {
  for (const [index, span] of spans.entries()) {
    expectInside(span, text);
    expect(span.start).toBeGreaterThanOrEqual(spans[index - 1]?.end ?? 0);
  }
}
