import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { SHORTCUTS } from '../keyboard.ts';
import { Action, Dialog } from '../parts/controls.tsx';
import { Icon, type IconName } from '../parts/icon.tsx';
import { linkHere, linkTo, navigate, useRoute } from '../route.ts';
import { ALL_PROJECTS, useScope } from '../scope.ts';
import { toggleTheme } from '../theme.ts';

export const SECTIONS: { path: string; name: string; icon: IconName; keys: string }[] = [
  { path: '', name: 'Overview', icon: 'overview', keys: 'g o' },
  { path: 'search', name: 'Search', icon: 'search', keys: '/' },
  { path: 'answers', name: 'Answers', icon: 'bookmark', keys: 'g a' },
  { path: 'sessions', name: 'Sessions', icon: 'session', keys: 'g s' },
  { path: 'failures', name: 'Failures', icon: 'alert', keys: 'g f' },
  { path: 'decisions', name: 'Decisions', icon: 'decision', keys: 'g d' },
];

export function Sidebar(): VNode {
  const { section } = useRoute();
  const [showsShortcuts, showShortcuts] = useState(false);
  return (
    <header class="sidebar">
      <a class="brand" href={linkTo('')} aria-label="jotkeep">
        <img src="/icon.svg" alt="" />
        <span>jotkeep</span>
      </a>
      <ProjectChoice />
      <nav aria-label="Sections">
        {SECTIONS.map(({ path, name, icon, keys }) => (
          <a key={path} href={linkTo(path)} data-key={keys} aria-current={path === section ? 'page' : undefined}>
            <Icon name={icon} />
            <span>{name}</span>
            {path === 'search' && (
              <span class="hint" aria-hidden="true">
                <kbd>/</kbd>
              </span>
            )}
          </a>
        ))}
      </nav>
      <div class="tools">
        <Action icon="theme" name="Light or dark" shortcut="t" onClick={toggleTheme} />
        <Action icon="keyboard" name="Keyboard shortcuts" shortcut="?" onClick={() => showShortcuts(true)} />
      </div>
      {showsShortcuts && <Shortcuts onClose={() => showShortcuts(false)} />}
    </header>
  );
}

function ProjectChoice(): VNode {
  const { projects, project } = useScope();
  const isUnique = (name: string): boolean => projects.filter((other) => other.name === name).length === 1;
  return (
    <div class="project">
      <select
        aria-label="Project"
        data-key="p"
        value={project ?? ALL_PROJECTS}
        onChange={({ currentTarget }) => navigate(linkHere(undefined, { project: currentTarget.value }))}
      >
        <option value={ALL_PROJECTS}>All projects</option>
        {projects.map(({ id, name, folder }) => (
          <option key={id} value={id}>
            {isUnique(name) ? name : `${name} (${folder ?? id})`}
          </option>
        ))}
      </select>
      <Icon name="choose" />
    </div>
  );
}

function Shortcuts({ onClose }: { onClose: () => void }): VNode {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <div class="shortcuts">
        {Object.entries(SHORTCUTS).map(([group, shortcuts]) => (
          <section key={group}>
            <h3>{group}</h3>
            <dl>
              {shortcuts.map(([keys, action]) => (
                <div key={keys}>
                  <dt>{action}</dt>
                  <dd>
                    {keys.split(' ').map((key) => (
                      <kbd key={key}>{key}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
