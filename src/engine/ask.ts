import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ConfirmationRequest, type Person, PersonLeft, type Stop } from '../refactor/index.js';
import { type LockedWorkTree, userOf } from '../transaction/index.js';
import type { Review } from './review.js';

/** Someone to ask, with the words in which the host puts each question to them. */
export interface Reviewer extends Person {
  confirmationText(request: ConfirmationRequest): string;
  stopText(stop: Stop, review: Review): string;
}

/** Asks for each confirmation that is still missing. A wrong answer ends the run. */
export async function confirmAll(
  confirmations: readonly ConfirmationRequest[],
  person: Reviewer | undefined,
): Promise<ConfirmationRequest[]> {
  const met: ConfirmationRequest[] = [];
  for (const request of confirmations) {
    if (request.given || !person) {
      met.push(request);
      continue;
    }
    person.tell(`\n${person.confirmationText(request)}`);
    const answer = (await person.ask(`Type ${request.answer} to go on:`)).trim();
    if (!request.accepted.includes(answer)) throw new PersonLeft(`The answer was not ${request.answer}.`);
    met.push({ ...request, given: { answer, source: 'terminal' } });
  }
  return met;
}

/** A run that stops makes no audit record, so the feedback goes beside the backups. */
export function keepFeedback(feedback: string, { plans }: Review, workTree: LockedWorkTree, timestamp: string): string {
  const file = join(workTree.stateFolder, 'feedback.jsonl');
  const about = plans.map(({ file, sha256 }) => ({ file, sha256 }));
  appendFileSync(
    file,
    `${JSON.stringify({ version: 1, timestamp, user: userOf(workTree), plans: about, feedback })}\n`,
  );
  return file;
}
