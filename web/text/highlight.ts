import hljs from 'highlight.js/lib/core';
import bash from 'highlight.js/lib/languages/bash';
import c from 'highlight.js/lib/languages/c';
import cpp from 'highlight.js/lib/languages/cpp';
import csharp from 'highlight.js/lib/languages/csharp';
import css from 'highlight.js/lib/languages/css';
import dart from 'highlight.js/lib/languages/dart';
import diff from 'highlight.js/lib/languages/diff';
import dockerfile from 'highlight.js/lib/languages/dockerfile';
import elixir from 'highlight.js/lib/languages/elixir';
import go from 'highlight.js/lib/languages/go';
import graphql from 'highlight.js/lib/languages/graphql';
import ini from 'highlight.js/lib/languages/ini';
import java from 'highlight.js/lib/languages/java';
import javascript from 'highlight.js/lib/languages/javascript';
import json from 'highlight.js/lib/languages/json';
import kotlin from 'highlight.js/lib/languages/kotlin';
import lua from 'highlight.js/lib/languages/lua';
import makefile from 'highlight.js/lib/languages/makefile';
import markdown from 'highlight.js/lib/languages/markdown';
import php from 'highlight.js/lib/languages/php';
import python from 'highlight.js/lib/languages/python';
import ruby from 'highlight.js/lib/languages/ruby';
import rust from 'highlight.js/lib/languages/rust';
import scala from 'highlight.js/lib/languages/scala';
import scss from 'highlight.js/lib/languages/scss';
import shell from 'highlight.js/lib/languages/shell';
import sql from 'highlight.js/lib/languages/sql';
import swift from 'highlight.js/lib/languages/swift';
import typescript from 'highlight.js/lib/languages/typescript';
import xml from 'highlight.js/lib/languages/xml';
import yaml from 'highlight.js/lib/languages/yaml';

const LANGUAGES = {
  bash,
  c,
  cpp,
  csharp,
  css,
  dart,
  diff,
  dockerfile,
  elixir,
  go,
  graphql,
  ini,
  java,
  javascript,
  json,
  kotlin,
  lua,
  makefile,
  markdown,
  php,
  python,
  ruby,
  rust,
  scala,
  scss,
  shell,
  sql,
  swift,
  typescript,
  xml,
  yaml,
};

/** Some grammars take more than linear time, so a text or a line longer than these is left plain. */
const LONGEST_TEXT = 20_000;
const LONGEST_LINE = 500;

const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#x27;': "'" };

for (const [name, grammar] of Object.entries(LANGUAGES)) hljs.registerLanguage(name, grammar);

export interface Piece {
  text: string;
  /** The class that colours it. */
  scope?: string;
}

/** highlight.js knows most languages by their files' extensions too. */
export function languageOfFile(path: string = ''): string {
  return path.split(/[./\\]/).at(-1) ?? '';
}

/** The pieces of each line. The library's output is read here, so that the browser never parses it as HTML. */
export function highlightLines(code: string, language: string): Piece[][] {
  const plain = code.split('\n');
  const isKnown = hljs.getLanguage(language) !== undefined;
  if (!isKnown || code.length > LONGEST_TEXT || plain.some((line) => line.length > LONGEST_LINE)) {
    return plain.map((line) => [{ text: line }]);
  }
  const lines: Piece[][] = [[]];
  const scopes: string[] = [];
  for (const [piece, scope] of hljs
    .highlight(code, { language })
    .value.matchAll(/<span class="([^"]*)">|<\/span>|\n|[^<\n]+/g)) {
    if (scope !== undefined) scopes.push(scope);
    else if (piece === '</span>') scopes.pop();
    else if (piece === '\n') lines.push([]);
    else {
      const text = piece.replace(/&[^;]+;/g, (entity) => ENTITIES[entity] ?? entity);
      lines.at(-1)?.push({ text, scope: scopes.at(-1) });
    }
  }
  return lines;
}
