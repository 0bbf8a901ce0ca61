import { expect, test } from 'vitest';
import { fixtureFiles, fixtureFolder, lintFiles, placed } from '../support/findings.js';
import { isNotAboutBom, withBomAndCrlf } from '../support/text.js';

const CLEAN = ['skills', 'classic', 'v4', 'registry', 'skills-installed', 'classic-installed', 'v4-installed'];

const BROKEN = {
  skills: [
    'SYN-005 warning src/module-help.csv:3:1',
    'AGT-105 warning src/trip-guide/customize.toml:16:8',
    'REF-002 error src/trip-guide/customize.toml:18:10',
    'SKL-002 error src/trip-pack/SKILL.md:2:7',
    'SYN-001 error src/trip-plan/SKILL.md:3:14',
    'WFL-103 error src/trip-plan/steps/step-02-route.md:9:24',
  ],
  classic: [
    'AGT-009 error src/agents/guide.agent.yaml:15:9',
    'AGT-008 error src/agents/porter.agent.yaml:19:18',
    'WFL-105 warning src/workflows/pack-bags/instructions.md:11:38',
    'REF-003 error src/workflows/pack-bags/workflow.yaml:9:14',
    'SYN-002 warning src/workflows/plan-trip/steps/step-01-wishes.md:4:1',
    'CYC-001 error src/workflows/plan-trip/steps/step-03-itinerary.md:4:16',
  ],
  v4: [
    'MOD-106 error bmad-core/agent-teams/team-travel.yaml:9:5',
    'AGT-008 error bmad-core/agents/guide.md:28:7',
    'AGT-002 warning bmad-core/agents/porter.md:21:11',
    'REF-001 warning bmad-core/tasks/pack-bags.md:3:62',
    'WFL-203 note bmad-core/workflows/plan-trip.yaml:1:1',
  ],
  registry: [
    'AGT-007 warning _bmad/trip/agents/guide.md:3:15',
    'AGT-005 error _bmad/trip/agents/porter.md:1:1',
    'MOD-103 error _bmad/trip/module.yaml:2:10',
    'MOD-105 error _bmad/trip/module.yaml:7:5',
    'WFL-005 error _bmad/trip/workflows/pack-bags/steps/step-02-list.md:5:76',
    'WFL-101 error _bmad/trip/workflows/plan-trip/workflow.md:1:1',
  ],
};

const notesOn = (format) => (format === 'classic' ? ['INS-012 note src/module.yaml:1:1'] : []);

test.each(CLEAN)('the clean %s module has no finding in either preset', (format) => {
  const run = fixtureFolder(`${format}/clean`).run(['--format', 'json']);
  expect(placed(run.json())).toEqual(notesOn(format));
  expect(run.status).toBe(0);
  expect(placed(lintFiles(fixtureFiles(`${format}/clean`), { preset: 'strict' }))).toEqual([]);
});

test.each(Object.entries(BROKEN))('the broken %s module has one finding for each fault', (format, expected) => {
  const run = fixtureFolder(`${format}/broken`).run(['--format', 'json']);
  expect(placed(run.json()).sort()).toEqual([...expected, ...notesOn(format)].sort());
  expect(run.status).toBe(1);
});

test.each(Object.keys(BROKEN))(
  'a BOM, CRLF and an accented folder change nothing in the broken %s module',
  (format) => {
    const files = Object.entries(fixtureFiles(`${format}/broken`)).map(([path, text]) => [
      `mes cafe\u0301s/${path}`,
      withBomAndCrlf(text),
    ]);
    const found = placed({ findings: lintFiles(Object.fromEntries(files)).findings.filter(isNotAboutBom) });
    expect(found.map((finding) => finding.replace('mes caf\u00e9s/', ''))).toEqual(BROKEN[format]);
  },
);
