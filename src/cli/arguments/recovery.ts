import type { Command } from 'commander';

export function declareRecovery(_program: Command): void {}
