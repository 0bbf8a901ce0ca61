// For `node --require`: the process sends itself a signal just before the first call that matches a pattern.
const { intercept } = require('./intercept.cjs');

const { pattern, after = '', signal } = JSON.parse(process.env.SIGNAL_AT);
const awaited = [after, pattern].filter(Boolean).map((source) => new RegExp(source));

intercept(process.cwd(), (call, proceed) => {
  if (awaited[0]?.test(call) && awaited.shift() && awaited.length === 0) process.kill(process.pid, signal);
  return proceed();
});
