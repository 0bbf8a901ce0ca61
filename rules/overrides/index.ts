export { badMergeKey } from './bad-merge-key.js';
export { missingOverrideTarget } from './missing-override-target.js';
export { overrideWithByteOrderMark } from './override-with-byte-order-mark.js';
export { unknownOverrideKey } from './unknown-override-key.js';
export { unknownSetting } from './unknown-setting.js';
export { unreadOverride } from './unread-override.js';
export { unseenOverride } from './unseen-override.js';
export { wrongOverrideType } from './wrong-override-type.js';
