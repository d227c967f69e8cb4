// Stands in for markdown-it's CommonJS build, which has `entities` inside it, where its loading cannot be put off.
module.exports = require('../../node_modules/markdown-it/dist/markdown-it.mjs').default;
