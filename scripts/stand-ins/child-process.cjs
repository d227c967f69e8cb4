// Stands in for node:child_process in commander, which loads it, and all of Node's streams, for subcommands that are programs.
exports.spawn = (...args) => require('node:child_process').spawn(...args);
