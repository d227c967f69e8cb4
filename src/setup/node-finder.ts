import { engines } from '../../package.json';

const OLDEST_NODE = engines.node.replace('>=', '');

/** Where Node is found when it is not on the PATH: package managers, then version managers. */
const USUAL_PLACES: string[] = [
  '/opt/homebrew/bin/node',
  '/usr/local/bin/node',
  '/usr/bin/node',
  '"$HOME"/.nvm/versions/node/*/bin/node',
  '"$HOME"/.local/share/fnm/node-versions/*/installation/bin/node',
  '"$HOME"/.local/share/mise/installs/node/*/bin/node',
  '"$HOME"/.asdf/installs/nodejs/*/bin/node',
  '"$HOME"/.volta/tools/image/node/*/bin/node',
];

/** A stand-in for `node` that outlives the Node that jotkeep was installed with, which version managers often remove. */
export function nodeFinderScript(): string {
  const notice = `jotkeep is not recording, because it cannot find Node ${OLDEST_NODE} or later. Install Node, and it will resume.`;
  return `#!/bin/sh
# Runs Node with these arguments: the Node that jotkeep was installed with or, once that is gone, any that will do.
link="\${0%/*}/node"
[ -x "$link" ] && ! [ "$link" -ef "$0" ] && exec "$link" "$@"

is_recent='process.exit(process.versions.node.localeCompare("${OLDEST_NODE}", "en", { numeric: true }) < 0 ? 1 : 0)'
for node in "$(command -v node)" ${USUAL_PLACES.join(' ')}; do
  [ -x "$node" ] && "$node" -e "$is_recent" </dev/null >/dev/null 2>&1 && exec "$node" "$@"
done

# There is none. Say so as the session starts, and take the link's place so that its other hooks end quietly.
[ "$0" = "$link" ] && exit 0
PATH="$PATH:/bin:/usr/bin" ln -sf "$0" "$link"
case "$1" in
  */hook.cjs) echo '${JSON.stringify({ systemMessage: notice })}' ;;
  *) echo '${notice}' >&2; exit 1 ;;
esac
`;
}
