// Takes the place of node-gyp-build in the bundles. The build has put the SQLite add-on's binaries beside them.
const { existsSync } = require('node:fs');
const { join } = require('node:path');

module.exports = () => {
  const libc = existsSync('/etc/alpine-release') ? '-musl' : '';
  const addon = { exports: {} };
  process.dlopen(addon, join(__dirname, 'sqlite', `${process.platform}-${process.arch}${libc}.node`));
  return addon.exports;
};
