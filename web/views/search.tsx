import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { CATEGORIES } from '../parts/categories.ts';
import { Icon } from '../parts/icon.tsx';
import { linkHere, navigate, useRoute } from '../route.ts';
import { useScope } from '../scope.ts';
import { Browser } from './browser.tsx';

/** Those of `jotkeep search`. Half a date or a name matches nothing, so each applies on Enter, or on leaving it. */
const TYPED_FILTERS: Record<string, { label: string; hint: string }> = {
  since: { label: 'Since', hint: 'A date, or “yesterday”, “last week”, “3d”' },
  file: { label: 'File', hint: 'A path, a folder or a file’s name' },
  branch: { label: 'Branch', hint: 'A branch’s whole name' },
};

export function SearchPage(): VNode {
  const { id, parameters } = useRoute();
  const { q, type, since, file, branch } = parameters;
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (!id) box.current?.focus();
  }, []);
  const filters = useRef<HTMLDivElement>(null);
  // A link, or the browser's Back, can change them too.
  useLayoutEffect(() => {
    for (const field of filters.current?.querySelectorAll('input') ?? []) field.value = parameters[field.name] ?? '';
  }, [since, file, branch]);
  const change = ({ currentTarget }: { currentTarget: HTMLInputElement | HTMLSelectElement }): void =>
    navigate(linkHere(undefined, { [currentTarget.name]: currentTarget.value }), 'replaceState');
  const { projects, project } = useScope();
  const remedies = [
    'Try fewer or other words',
    (type || since || file || branch) && 'clear a filter',
    project !== null && 'choose All projects',
  ];
  const advice =
    projects.length === 0
      ? 'There is nothing to search yet. Run `jotkeep import` to bring in your history.'
      : `${remedies.filter(Boolean).join(', or ')}.`;

  return (
    <Browser
      name="Results"
      path="search"
      parameters={{ q, type, since, file, branch }}
      labelled
      empty={{ icon: 'search', title: 'Nothing found', advice }}
    >
      <search>
        <label class="search-box">
          <Icon name="search" />
          <input
            ref={box}
            type="search"
            name="q"
            aria-label="Search"
            placeholder="Ask a question, or paste an error"
            autocomplete="off"
            spellcheck={false}
            maxLength={1500}
            data-key="/"
            value={q ?? ''}
            onInput={change}
          />
        </label>
        <div class="filters" ref={filters}>
          <select name="type" aria-label="Type" value={type ?? ''} onChange={change}>
            <option value="">Any type</option>
            {Object.entries(CATEGORIES).map(([category, { plural }]) => (
              <option key={category} value={category}>
                {plural}
              </option>
            ))}
          </select>
          {Object.entries(TYPED_FILTERS).map(([name, { label, hint }]) => (
            <input
              key={name}
              name={name}
              aria-label={label}
              placeholder={label}
              title={hint}
              autocomplete="off"
              spellcheck={false}
              onChange={change}
            />
          ))}
        </div>
      </search>
    </Browser>
  );
}
