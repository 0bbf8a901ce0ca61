export { failingResolverCall } from './failing-resolver-call.js';
export { misplacedScript } from './misplaced-script.js';
export { scriptNeedsUv } from './script-needs-uv.js';
export { unquotedRoot } from './unquoted-root.js';
