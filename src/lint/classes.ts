// The one table that decides the default severity of every finding. A class is a rule together with a basis, and a
// class that has no row here is a note. Keep each row on one line, in its family's block, in the order of the ids.
import type { Severity } from './finding.js';

/**
 * How a class has earned its severity.
 *
 * - `program`: the real program is seen to fail, or to drop something.
 * - `labels`: 95% of its labels are real for an error, or 80% for a warning, in at least five repositories.
 * - `rare`: it has labels from fewer than five repositories, and none of them is against it.
 */
export type Merit = 'program' | 'labels' | 'rare';

/**
 * Rules that judge the same thing in different places share a row, and so their labels. `strict` is the severity in
 * that preset, where it is not the rule's own. A note has a row only to give that.
 */
export type FindingClass =
  | readonly [rules: Rules, basis: string, severity: 'error' | 'warning', merit: Merit, strict?: Severity]
  | readonly [rules: Rules, basis: string, severity: 'note', merit: 'none', strict: Severity];

type Rules = string | readonly string[];

export const CLASSES: readonly FindingClass[] = [
  // Syntax
  ['SYN-001', 'plain', 'error', 'rare'],
  ['SYN-002', 'plain', 'error', 'rare'],
  ['SYN-003', 'plain', 'error', 'rare'],
  ['SYN-004', 'plain', 'error', 'program'],
  ['SYN-005', 'plain', 'warning', 'rare'],
  ['SYN-006', 'plain', 'warning', 'rare'],
  ['SYN-007', 'plain', 'warning', 'rare'],
  ['SYN-008', 'plain', 'warning', 'rare'],

  // References
  ['REF-001', 'plain', 'error', 'rare'],
  ['REF-002', 'plain', 'error', 'rare'],
  ['REF-003', 'plain', 'error', 'rare'],
  ['REF-004', 'plain', 'warning', 'rare'],
  ['REF-005', 'plain', 'warning', 'rare'],
  ['REF-006', 'plain', 'warning', 'rare'],
  ['REF-007', 'plain', 'warning', 'rare'],
  ['REF-008', 'plain', 'warning', 'rare'],

  // Agents
  ['AGT-001', 'plain', 'warning', 'rare'],
  ['AGT-001', 'registry', 'error', 'rare'],
  ['AGT-002', 'plain', 'error', 'rare'],
  ['AGT-003', 'plain', 'warning', 'rare'],
  ['AGT-003', 'registry', 'error', 'rare'],
  ['AGT-004', 'registry', 'error', 'rare'],
  ['AGT-005', 'plain', 'warning', 'rare'],
  ['AGT-005', 'registry', 'error', 'rare'],
  ['AGT-006', 'registry', 'warning', 'rare'],
  ['AGT-007', 'plain', 'warning', 'rare'],
  ['AGT-008', 'plain', 'error', 'rare'],
  ['AGT-009', 'plain', 'error', 'rare'],
  ['AGT-101', 'registry', 'warning', 'rare'],
  ['AGT-102', 'registry', 'warning', 'rare'],
  ['AGT-105', 'plain', 'warning', 'rare'],

  // Workflows
  ['WFL-001', 'plain', 'error', 'rare'],
  ['WFL-002', 'plain', 'warning', 'rare'],
  ['WFL-002', 'registry', 'error', 'rare'],
  ['WFL-003', 'registry', 'warning', 'rare'],
  ['WFL-005', 'plain', 'error', 'rare'],
  ['WFL-101', 'registry', 'error', 'rare'],
  ['WFL-102', 'plain', 'warning', 'rare'],
  ['WFL-102', 'registry', 'error', 'rare'],
  ['WFL-103', 'plain', 'error', 'rare'],
  ['WFL-104', 'plain', 'warning', 'rare'],
  ['WFL-105', 'plain', 'warning', 'rare'],
  ['WFL-201', 'plain', 'error', 'rare'],
  ['WFL-202', 'plain', 'error', 'rare'],
  ['WFL-203', 'plain', 'error', 'rare'],
  ['WFL-204', 'plain', 'error', 'rare'],
  ['WFL-205', 'registry', 'warning', 'rare'],

  // Modules
  ['MOD-001', 'registry', 'error', 'rare'],
  ['MOD-002', 'registry', 'error', 'rare'],
  ['MOD-003', 'registry', 'error', 'rare'],
  ['MOD-101', 'plain', 'error', 'program'],
  ['MOD-102', 'plain', 'warning', 'rare'],
  ['MOD-102', 'registry', 'error', 'rare'],
  ['MOD-103', 'plain', 'warning', 'rare'],
  ['MOD-103', 'registry', 'error', 'rare'],
  ['MOD-104', 'registry', 'error', 'rare'],
  ['MOD-105', 'plain', 'error', 'rare'],
  ['MOD-106', 'plain', 'error', 'rare'],
  ['MOD-107', 'registry', 'warning', 'rare'],
  ['MOD-108', 'plain', 'error', 'program'],
  ['MOD-109', 'plain', 'warning', 'rare'],

  // Cycles
  ['CYC-001', 'plain', 'error', 'rare'],
  ['CYC-003', 'plain', 'error', 'rare'],
  ['CYC-004', 'plain', 'error', 'rare'],

  // Skills
  ['SKL-001', 'plain', 'error', 'program'],
  ['SKL-002', 'plain', 'error', 'program'],
  ['SKL-003', 'plain', 'warning', 'rare'],
  ['SKL-004', 'plain', 'warning', 'rare'],
  ['SKL-007', 'plain', 'warning', 'rare'],
  ['SKL-008', 'plain', 'warning', 'rare'],
  ['SKL-009', 'plain', 'warning', 'rare'],
  ['SKL-010', 'plain', 'warning', 'rare'],

  // BMAD's installer
  ['INS-001', 'plain', 'error', 'program'],
  ['INS-002', 'plain', 'error', 'program'],
  ['INS-003', 'plain', 'error', 'program'],
  ['INS-004', 'plain', 'error', 'program'],
  ['INS-005', 'plain', 'warning', 'program'],
  ['INS-006', 'plain', 'error', 'program'],
  ['INS-007', 'plain', 'warning', 'program'],
  ['INS-008', 'plain', 'error', 'program'],
  ['INS-009', 'plain', 'error', 'program'],
  ['INS-010', 'plain', 'error', 'program'],
  ['INS-011', 'plain', 'warning', 'program'],
  ['INS-013', 'plain', 'warning', 'program'],

  // BMAD's renderer
  ['RND-001', 'plain', 'error', 'program'],
  ['RND-002', 'plain', 'warning', 'program'],

  // BMAD 7 modules
  ['BMD-001', 'plain', 'error', 'program'],
  ['BMD-002', 'plain', 'error', 'program'],
  ['BMD-003', 'plain', 'error', 'program'],
  ['BMD-004', 'plain', 'warning', 'program'],
  ['BMD-005', 'plain', 'error', 'program'],
  ['BMD-006', 'plain', 'error', 'program'],
  ['BMD-007', 'plain', 'error', 'program'],
  ['BMD-008', 'plain', 'error', 'program'],
  ['BMD-009', 'plain', 'error', 'program'],
  ['BMD-010', 'plain', 'error', 'program'],
  ['BMD-011', 'plain', 'error', 'program'],

  // Context cost
  ['CST-001', 'plain', 'warning', 'rare'],
  ['CST-002', 'plain', 'warning', 'rare'],

  // Elicitation
  ['ELI-001', 'plain', 'error', 'rare'],
  ['ELI-002', 'plain', 'warning', 'rare'],
  ['ELI-003', 'plain', 'warning', 'rare'],
  ['ELI-005', 'plain', 'warning', 'rare'],
  ['ELI-007', 'plain', 'warning', 'rare'],
  ['ELI-008', 'plain', 'warning', 'rare'],
  ['ELI-009', 'plain', 'error', 'rare'],
  ['ELI-010', 'plain', 'error', 'rare'],
  ['ELI-011', 'plain', 'warning', 'rare'],
  ['ELI-012', 'plain', 'warning', 'rare'],
  ['ELI-014', 'plain', 'warning', 'rare'],
  ['ELI-015', 'plain', 'warning', 'rare'],
  ['ELI-016', 'plain', 'error', 'rare'],
  ['ELI-017', 'plain', 'warning', 'rare'],
  ['ELI-018', 'plain', 'warning', 'rare'],
  ['ELI-019', 'plain', 'error', 'rare'],
  ['ELI-020', 'plain', 'error', 'rare'],
  ['ELI-021', 'plain', 'warning', 'rare'],

  // Loop modules
  ['LOOP-001', 'plain', 'error', 'program'],
  ['LOOP-002', 'plain', 'error', 'program'],
  ['LOOP-003', 'plain', 'error', 'program'],
  ['LOOP-004', 'plain', 'error', 'program'],
  ['LOOP-005', 'plain', 'error', 'program'],
  ['LOOP-006', 'plain', 'warning', 'rare'],
  ['LOOP-007', 'plain', 'warning', 'rare'],
  ['LOOP-008', 'plain', 'warning', 'rare'],
  ['LOOP-009', 'plain', 'warning', 'rare'],
  ['LOOP-010', 'plain', 'warning', 'rare'],
  ['LOOP-012', 'plain', 'warning', 'rare'],
  ['LOOP-013', 'plain', 'warning', 'rare'],
  ['LOOP-014', 'plain', 'warning', 'rare'],
  ['LOOP-015', 'plain', 'warning', 'rare'],
  ['LOOP-017', 'plain', 'warning', 'rare'],

  // Overrides
  ['OVR-001', 'plain', 'warning', 'rare'],
  ['OVR-002', 'plain', 'warning', 'rare'],
  ['OVR-003', 'plain', 'warning', 'rare'],
  ['OVR-004', 'plain', 'warning', 'rare'],
  ['OVR-005', 'plain', 'warning', 'rare'],
  ['OVR-006', 'plain', 'warning', 'rare'],
  ['OVR-007', 'plain', 'error', 'program'],

  // Applications
  ['APP-002', 'plain', 'warning', 'rare'],
  ['APP-003', 'plain', 'warning', 'rare'],
  ['APP-004', 'plain', 'warning', 'rare'],
  ['APP-005', 'plain', 'warning', 'rare'],

  // Suppression comments
  ['SUP-001', 'plain', 'warning', 'rare'],
];
