import { compiled } from '../../memory/patterns.ts';

export type FileKind = 'scratch' | 'docs' | 'config' | 'test' | 'source';

/** The first row that matches decides. Whatever matches none is configuration or data. */
const FILE_KINDS: [FileKind, RegExp][] = [
  ['scratch', /(?:^|\/)\.claude\/plans\//],
  ['config', /(?:^|\/)(?:CMakeLists|requirements[\w-]*|constraints|robots)\.txt$/],
  ['docs', /\.(?:mdx?|markdown|rst|adoc|txt|org)$|(?:^|\/)(?:readme|changelog|license|notice)$/i],
  ['scratch', /^\/(?:private\/)?(?:tmp|var\/folders)\/|(?:^|\/)(?:\.?scratch(?:pad)?|temp|\.?tmp)\//i],
  ['config', /(?:^|\/)(?:\.[^/]+|[^/]+\.config\.[cm]?[jt]s|setup\.py|mix\.exs|config\/[^/]+\.exs)$/],
  [
    'test',
    /(?:^|\/)(?:tests?|specs?|__tests__|e2e)\/|[._-](?:tests?|spec)\.\w+$|(?:^|\/)test_[^/]+$|[a-z]Tests?\.\w+$/,
  ],
];

const CODE =
  /\.(?:[cm]?[jt]sx?|py|go|rs|java|kts?|scala|cs|fs|vb|rb|php|exs?|erl|swift|mm?|[ch](?:c|pp|xx)?|dart|lua|zig|hs|ml|clj|jl|r|pl|(?:ba|z)?sh|ps1|sql|vue|svelte|astro|html?|s?css|less|[hl]?eex|erb|razor|cshtml|xaml|proto|graphql|ipynb)$/i;

export function fileKindOf(path: string): FileKind {
  const slashed = path.replaceAll('\\', '/');
  const kind = FILE_KINDS.find(([, pattern]) => compiled(pattern).test(slashed))?.[0] ?? 'source';
  return (kind === 'source' || kind === 'test') && !compiled(CODE).test(slashed) ? 'config' : kind;
}
