// Stands in for `entities`, which unpacks its tables as it loads. Scoring reads only Markdown's blocks, and never needs them.
exports.decodeHTMLStrict = (text) => require('entities/decode').decodeHTMLStrict(text);
