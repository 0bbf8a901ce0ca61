export { lostSetting } from './lost-setting.js';
export { settingFromWrongFile } from './setting-from-wrong-file.js';
export { unaskedSetting } from './unasked-setting.js';
