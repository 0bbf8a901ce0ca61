import { setImmediate as nextTurn } from 'node:timers/promises';
import { TransactionFailure } from './failure.js';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** While `work` runs, Ctrl-C aborts the signal that it was given, and does not end the process. */
export async function deferringSignals<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const stop = (name: string): void =>
    controller.abort(new TransactionFailure('E010', `Interrupted by ${name}.`, 'Run the command again.'));
  for (const name of STOP_SIGNALS) process.on(name, stop);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, stop);
  }
}

/** Node delivers a signal only between turns of its event loop. */
export async function checkpoint(signal: AbortSignal): Promise<void> {
  await nextTurn();
  signal.throwIfAborted();
}
