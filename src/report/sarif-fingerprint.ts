const WINDOW = 100;
const END_OF_FILE = '\uffff';

/**
 * Gives the `primaryLocationLineHash` of any line of a file. Code scanning follows an alert across commits by it, and
 * upload-sarif warns unless it equals its own: https://github.com/github/codeql-action/blob/main/src/fingerprints.ts
 */
export function lineHasher(bytes: Uint8Array): (line: number) => string {
  const text = Buffer.from(bytes).toString().replace(/\r\n?/g, '\n').replace(/[ \t]/g, '') + END_OF_FILE;
  const counts = new Map<string, number>();
  const lines: { window: string; occurrence: number }[] = [];
  let start = 0;
  for (const line of text.split('\n')) {
    const window = text.slice(start, start + WINDOW);
    const occurrence = (counts.get(window) ?? 0) + 1;
    counts.set(window, occurrence);
    lines.push({ window, occurrence });
    start += line.length + 1;
  }
  return (line) => {
    const { window, occurrence } = lines[line - 1] ?? { window: END_OF_FILE, occurrence: 1 };
    return `${hashOf(window.padEnd(WINDOW, '\0'))}:${occurrence}`;
  };
}

function hashOf(window: string): string {
  let hash = 0n;
  for (let at = 0; at < window.length; at += 1) hash = BigInt.asUintN(64, hash * 37n + BigInt(window.charCodeAt(at)));
  return hash.toString(16);
}
