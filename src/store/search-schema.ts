export const SEARCH_SCHEMA: string = `
CREATE VIRTUAL TABLE search_index USING fts5(words, content = '', contentless_delete = 1, tokenize = 'porter unicode61');
CREATE TABLE recall_log (project TEXT NOT NULL);
`;
