import type { Command } from 'commander';

export function declareCatalogue(_program: Command): void {}
