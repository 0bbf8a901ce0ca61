import type { Review } from '../review.js';
import { auditSection } from './audit.js';
import { breakingSection } from './breaking.js';
import { checkpointsSection } from './checkpoints.js';
import { costSection } from './cost.js';
import { findingsSection, modulesSection, outcomeSection } from './findings.js';
import { flowsSection } from './flows.js';
import type { Page, Section } from './section.js';

/** The sections from top to bottom. Each may use the space that those above it leave. */
const SECTIONS: readonly Section[] = [
  outcomeSection,
  auditSection,
  checkpointsSection,
  breakingSection,
  findingsSection,
  costSection,
  flowsSection,
  modulesSection,
];

/** The Markdown of the job summary, the check run and the comment, which differ only in how long they may be. */
export function summaryOf(review: Review, { room, filesUrl }: Page): string {
  let summary = '';
  for (const section of SECTIONS) {
    const left = room - Buffer.byteLength(`${summary}\n\n`);
    const text = section(review, { room: left, filesUrl });
    if (text !== '' && Buffer.byteLength(text) <= left) summary += `${text}\n\n`;
  }
  return summary;
}
