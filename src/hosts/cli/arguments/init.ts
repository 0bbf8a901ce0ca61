import type { Command } from 'commander';

export function declareInit(program: Command): void {
  program
    .command('init')
    .description('set up the pre-commit hook and the pull request workflow')
    .option('--agent', 'also give Claude Code a skill for edits, and a hook that reports what they break')
    .option('--dry-run', 'say what would be written, and write nothing')
    .action(async (flags) => {
      const { runInit } = await import('../commands/init.js');
      await runInit(flags);
    });
  program.command('run-agent-hook', { hidden: true }).action(async () => {
    const { runAgentHook } = await import('../commands/agent-hook.js');
    await runAgentHook();
  });
}
