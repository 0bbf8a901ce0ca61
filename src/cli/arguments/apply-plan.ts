import type { Command } from 'commander';

export function declareApplyPlan(_program: Command): void {}
