/** A project path as a relative URI. Parentheses are encoded too, since they would end a Markdown link. */
export function uriOf(path: string): string {
  return encodeURIComponent(path).replaceAll('%2F', '/').replaceAll('(', '%28').replaceAll(')', '%29');
}
