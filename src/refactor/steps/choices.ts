// A step that waits for a choice has to offer it. Text that is taken from another step may have only the waiting.
import { AWAITED_CHOICE } from '../../facts/index.js';
import { lineAround } from '../../syntax/index.js';

/** An option with its label, at the start of a line or after another option or a colon. */
const OFFERED =
  /(?<=(?:^[^\w\n]*|[:?]\W*|\[[A-Z]{1,2}\] [^[\n]*))\[([A-Z]{1,2})\]\**(?: [-–—:])? ?\**(\p{L}[^[\n*"]*)/gmu;

export const offersChoice = (text: string): boolean => optionsIn(text).size > 0;

function optionsIn(text: string): Map<string, string> {
  return new Map(
    [...text.matchAll(OFFERED)].map(([, key = '', label = '']) => [key, label.replace(/ [-–—] .*|\s+$/, '')]),
  );
}

/**
 * Adds the options that a step's ending waits for and that the step does not offer.
 * @param above The step's text before the ending.
 * @param source The step that the ending came from, which has the options' labels.
 */
export function withChoicesOffered(ending: string, above: string, source: string): string {
  const [offered, known] = [optionsIn(`${above}\n${ending}`), optionsIn(source)];
  const lacking = [...`${above}\n${ending}`.matchAll(AWAITED_CHOICE)]
    .map((match) => ({ key: match.slice(1).find(Boolean) as string, at: match.index - above.length - 1 }))
    .filter(({ key }) => !offered.has(key) && (key === 'C' || known.has(key)));
  if (lacking.length === 0) return ending;
  // The old label of [C] may name what came next there.
  const labelOf = (key: string): string | undefined => (key === 'C' ? 'Continue' : known.get(key));
  const options = [...new Set(lacking.map(({ key }) => `[${key}] ${labelOf(key)}`))];
  const menu = `Show this menu, and wait for the user's choice: ${options.join(' ')}`;
  const wait = lacking.find(({ at }) => at >= 0);
  if (!wait) return `${menu}\n\n${ending}`;
  const gap = ending.lastIndexOf('\n\n', lineAround(ending, wait.at).start);
  return gap < 0 ? `${menu}\n\n${ending}` : `${ending.slice(0, gap)}\n\n${menu}${ending.slice(gap)}`;
}
