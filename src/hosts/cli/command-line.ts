/** Rewrites a hint about a plan's fields to name the matching command-line flags. */
export function inFlags(hint: string): string {
  return hint
    .replace('`replace_with`', '--replace-with')
    .replace(/`(module|references|after|before|folder|prefix):?( \w+)?`/g, '--$1$2');
}
