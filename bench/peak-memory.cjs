// Preloaded into a contestant. Writes its peak resident memory, in KiB, to the descriptor that the benchmark reads.
process.on('exit', () => require('node:fs').writeSync(3, String(process.resourceUsage().maxRSS)));
