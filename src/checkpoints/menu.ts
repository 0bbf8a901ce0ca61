import { printable } from '../util/index.js';
import { findMethod, type Method } from './methods.js';

export type MenuOption =
  | { readonly number: number; readonly label: string; readonly kind: 'method'; readonly method: Method }
  | { readonly number: number; readonly label: string; readonly kind: 'proceed' };

export type Answer =
  | { readonly kind: 'method'; readonly method: Method }
  | { readonly kind: 'proceed' }
  | { readonly kind: 'yolo' }
  | { readonly kind: 'feedback'; readonly text: string }
  /** Empty input, a bare yes, or a number that is not on the menu. Show the message and ask again. */
  | { readonly kind: 'invalid'; readonly message: string };

/** The methods from `chooseMethods` as options 1 to 8, and Proceed as 9. */
export function menuOf(methods: readonly Method[]): MenuOption[] {
  return [
    ...methods.map((method, index): MenuOption => ({ number: index + 1, label: method.name, kind: 'method', method })),
    { number: methods.length + 1, label: 'Proceed', kind: 'proceed' },
  ];
}

/** Safe for a terminal, and without a final line end. */
export function menuText(menu: readonly MenuOption[], { allowYolo = true } = {}): string {
  const others = allowYolo ? 'type your feedback, or type #yolo to skip the stops' : 'or type your feedback';
  const options = menu.map(({ number, label }) => `  ${number}. ${printable(label)}`);
  return [...options, '', `Choose 1-${menu.length}, ${others}.`].join('\n');
}

/** A method's name and questions. Safe for a terminal, and without a final line end. */
export function methodText({ name, questions }: Method): string {
  return [name, ...questions.map((question) => `  - ${question}`)].map(printable).join('\n');
}

/** Reads an option's number or name, `#yolo`, or free text. The caller decides whether yolo is allowed. */
export function readAnswer(input: string, menu: readonly MenuOption[]): Answer {
  const text = input.trim();
  if (/^#yolo$/i.test(text)) return { kind: 'yolo' };
  if (/^proceed\.?$/i.test(text)) return { kind: 'proceed' };
  // It is no feedback, and it is too easily typed to count as a decision.
  if (/^(?:y|yes|ok|okay)[.!]?$/i.test(text))
    return { kind: 'invalid', message: `To go on, type ${menu.length}. Any other words are kept as feedback.` };
  const [, digits, label = ''] = /^(-?\d+)[.)]?(?:\s+(.+))?$/.exec(text) ?? [];
  const option = menu.find(({ number }) => number === Number(digits));
  if (option && (label === '' || label.toLowerCase() === option.label.toLowerCase())) {
    return option.kind === 'method' ? { kind: 'method', method: option.method } : { kind: 'proceed' };
  }
  if (text === '' || (digits !== undefined && label === '')) {
    return { kind: 'invalid', message: `Choose a number from 1 to ${menu.length}, or type your feedback.` };
  }
  const method = findMethod(
    menu.flatMap((entry) => (entry.kind === 'method' ? entry.method : [])),
    text,
  );
  return method ? { kind: 'method', method } : { kind: 'feedback', text };
}
