import { endOf, type SecretRule, type Span } from '../rule.ts';
import { isWords } from '../values.ts';

/** For a prefix that ordinary words can end or begin with: it has to start a word, and what follows is not words. */
function unlessWords(match: RegExpExecArray): Span | null {
  const before = match.input.slice(Math.max(0, match.index - 3), match.index);
  const insideWord = /[A-Za-z\d]$/.test(before) && !/\\[nrt]$|%[\dA-F]{2}$/.test(before);
  return insideWord || isWords(match[0].slice(3, 200)) ? null : [match.index, endOf(match)];
}

/** Tokens that are known by their shape. Lengths are bounded because V8 keeps a counted repetition on its stack. */
export const PROVIDER_RULES: SecretRule[] = [
  {
    name: 'Anthropic, OpenAI and compatible services',
    keywords: ['sk-'],
    pattern: /sk-[\w-]{20,9999}/g,
    locate: unlessWords,
    examples: ['«sk-ant-api03-{90}»', 'use\\n«sk-proj-{48}»', '«sk-{hex32}»'],
    counterExamples: ['task-{hex32}', 'sk-learn-pipeline-tutorial'],
  },
  {
    name: 'Stripe, Clerk, Groq and other underscored secret keys',
    keywords: ['sk_', 'rk_live', 'rk_test', 'whsec_'],
    pattern: /(?:[sr]k_(?:live|test)_|whsec_)[A-Za-z\d+/=]{16,9999}|\bg?sk_[A-Za-z\d]{32,9999}/g,
    examples: ['«sk_live_{24}»', '«rk_test_{24}»', '«whsec_{32}»', '«gsk_{52}»'],
    counterExamples: ['pk_live_{24}', 'task_{hex32}'],
  },
  {
    name: 'GitHub',
    keywords: ['ghp_', 'gho_', 'ghu_', 'ghs_', 'ghr_', 'github_pat_'],
    pattern: /gh[pousr]_[A-Za-z\d]{20,9999}|github_pat_\w{30,}/g,
    examples: ['«ghp_{36}»', '«ghs_{36}»', '«github_pat_{22}_{59}»'],
    counterExamples: ['highs_and_lows_of_the_last_quarter'],
  },
  {
    name: 'GitLab',
    keywords: ['glpat-', 'glrt-', 'gldt-', 'glptt-', 'glcbt-'],
    pattern: /gl(?:pat|rt|dt|ptt|cbt)-[\w-]{20,9999}(?:\.\w{2}\.\w+)?/g,
    examples: ['«glpat-{20}»'],
    counterExamples: ['glpat-short'],
  },
  {
    name: 'AWS access key, with a secret key beside it',
    keywords: ['akia', 'asia'],
    pattern: /A[KS]IA[A-Z\d]{16}(?![A-Za-z\d])(?:[\s,:/]{1,4}[A-Za-z\d+/]{40}(?![\w+/]))?/g,
    examples: ['«AKIA{upper16}»', 'deploy,«AKIA{upper16},{40}»'],
    counterExamples: ['ASIA_PACIFIC_REGION_NAME'],
  },
  {
    name: 'Google',
    keywords: ['aiza', 'ya29.', 'gocspx-', '1//0'],
    pattern: /AIza[\w-]{30,9999}|ya29\.[\w.-]{30,9999}|GOCSPX-[\w-]{20,9999}|\b1\/\/0[\w-]{40,9999}/g,
    examples: ['«AIza{35}»', '«ya29.{80}»', '«GOCSPX-{28}»', '«1//0{60}»'],
    counterExamples: ['AIza is the prefix'],
  },
  {
    name: 'Slack',
    keywords: ['xox', 'xapp-'],
    pattern: /(?:xox[a-z]|xapp)-\d[A-Za-z\d-]{10,9999}/g,
    examples: ['«xoxb-{digits12}-{digits12}-{24}»', '«xapp-1-{upper11}-{hex40}»'],
    counterExamples: ['xoxb-your-bot-token'],
  },
  {
    name: 'package registries',
    keywords: ['npm_', 'pypi-', 'rubygems_', 'dckr_pat_', 'oy2'],
    pattern:
      /npm_[A-Za-z\d]{30,9999}|pypi-Ag[\w-]{40,9999}|rubygems_[\da-f]{40,9999}|\boy2[a-z\d]{43}\b|dckr_pat_[\w-]{20,9999}/g,
    examples: ['«npm_{36}»', '«pypi-Ag{80}»', '«rubygems_{hex48}»', '«dckr_pat_{27}»', '«oy2{hex43}»'],
    counterExamples: ['npm_package_dependencies_typescript_version'],
  },
  {
    name: 'model hosts',
    keywords: ['hf_', 'r8_', 'xai-', 'pplx-', 'nvapi-', 'lsv2_', 'tvly-'],
    pattern: /(?:hf_|r8_|xai-|pplx-)[A-Za-z\d]{30,9999}|(?:nvapi-|lsv2_|tvly-)[\w-]{30,9999}/g,
    locate: unlessWords,
    examples: ['«hf_{34}»', '«r8_{37}»', '«xai-{80}»', '«nvapi-{64}»'],
    counterExamples: ['hf_hub_download', 'hf_downloadPretrainedModelWeightsFromHub'],
  },
  {
    name: 'clouds and hosted databases',
    keywords: ['_v1_', 'sbp_', 'sb_secret_', 'pscale_', 'nfp_', 'fm2_', 'tskey-', 'dapi', '7q~', '8q~'],
    pattern:
      /do[opr]_v1_[\da-f]{64}|(?:sbp_|nfp_)[A-Za-z\d]{32,9999}|(?:sb_secret_|pscale_(?:tkn|pw)_|tskey-)[\w-]{24,9999}|fm2_[\w+/=]{60,9999}|dapi[\da-f]{32}|\b\w{3}[78]Q~[\w~.-]{31,34}/g,
    examples: ['«dop_v1_{hex64}»', '«sbp_{hex40}»', '«pscale_pw_{43}»', '«dapi{hex32}»', '«abc8Q~{34}»'],
    counterExamples: ['api_v1_{hex64}'],
  },
  {
    name: 'secret stores',
    keywords: ['hvs.', 'hvb.', 'dp.st.', 'dp.pt.', 'age-secret-', '.atlasv1.'],
    pattern:
      /\bhv[sb]\.[\w-]{24,9999}|\bdp\.[sp]t\.[\w.-]{40,9999}|AGE-SECRET-KEY-1[A-Z\d]{50,9999}|\w{14}\.atlasv1\.[\w-]{50,9999}/g,
    examples: ['«hvs.{24}»', '«dp.st.dev.{43}»', '«AGE-SECRET-KEY-1{upper58}»', '«{14}.atlasv1.{67}»'],
    counterExamples: ['hvs.connect()'],
  },
  {
    name: 'mail, messaging and shops',
    keywords: ['sg.', 'xkeysib-', ':aa', 'shpat_', 'shpss_', 'shpca_', 'sq0'],
    pattern:
      /SG\.[\w-]{20,24}\.[\w-]{30,9999}|xkeysib-[\w-]{60,9999}|\d{8,10}:AA[\w-]{30,9999}|shp(?:at|ss|ca)_[\da-f]{32}|sq0(?:atp|csp)-[\w-]{22,9999}/g,
    examples: ['«SG.{22}.{43}»', 'bot«{digits10}:AA{33}»/getMe', '«shpat_{hex32}»'],
    counterExamples: ['MSG.length'],
  },
  {
    name: 'team tools',
    keywords: ['lin_api_', 'ntn_', 'atatt', 'figd_', 'pmak-', 'sntry', 'glsa_', 'nrak-', 'sqp_', 'squ_', 'sqa_'],
    pattern: /(?:lin_api_|ntn_|ATATT|figd_|PMAK-|glsa_|NRAK-|sq[pua]_)[\w=-]{26,9999}|sntry[su]_[\w+/=]{40,9999}/g,
    locate: unlessWords,
    examples: ['«lin_api_{40}»', '«ntn_{46}»', '«ATATT3{120}»', '«sntryu_{hex64}»', '«sqp_{hex40}»'],
    counterExamples: ['lin_api_client_for_the_issue_tracker'],
  },
  {
    name: 'JSON web token',
    keywords: ['eyj'],
    pattern: /eyJ[\w-]{8,9999}(\.[\w-]*\.[\w-]+(?:\.[\w-]+\.[\w-]+)?|\.eyJ[\w-]+\.?)?/g,
    // The tail is optional so that a long run of base64 is passed over once, and not tried again from each `eyJ` in it.
    locate: (match) => (match[1] ? [match.index, endOf(match)] : null),
    examples: ['jwt «eyJ{33}.eyJ{60}.{43}».', '«eyJ{33}.eyJ{20}»'],
    counterExamples: ['sourceMappingURL=data:application/json;base64,eyJ{80}'],
  },
];
