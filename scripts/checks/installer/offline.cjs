// Loaded before BMAD's installer. Some releases ask GitHub for their list of modules, and use their own copy if that fails.
require('node:net').Socket.prototype.connect = function () {
  process.nextTick(() => this.destroy(new Error('This check uses no network.')));
  return this;
};
