import type { VNode } from 'preact';
import type { IconName } from '../parts/icon.tsx';
import { linkHere, useRoute } from '../route.ts';
import { Browser } from './browser.tsx';

interface Tab {
  /** As the server knows its list. */
  name: string;
  /** What an empty list says: that it is, and what to do. */
  empty: [title: string, advice: string];
}

interface Shelf {
  name: string;
  icon: IconName;
  labelled?: boolean;
  tabs: [Tab, ...Tab[]];
}

export const SHELVES: Record<string, Shelf> = {
  answers: {
    name: 'Answers',
    icon: 'bookmark',
    tabs: [
      {
        name: 'saved',
        empty: [
          'No saved answers yet',
          'A substantial answer is saved as soon as it is given. Type `/dump` in a session to save any other.',
        ],
      },
      {
        name: 'borderline',
        empty: ['Nothing borderline', 'Answers that scored just too low wait here, for you to save or leave.'],
      },
      {
        name: 'skipped',
        empty: ['Nothing skipped', 'Short replies are kept here, so that you can still find and save them.'],
      },
    ],
  },
  sessions: {
    name: 'Sessions',
    icon: 'session',
    tabs: [
      {
        name: 'all',
        empty: [
          'No sessions yet',
          'Run `jotkeep install` and start one, or bring in your history with `jotkeep import`.',
        ],
      },
    ],
  },
  failures: {
    name: 'Failures',
    icon: 'alert',
    labelled: true,
    tabs: [
      {
        name: 'all',
        empty: [
          'No failures yet',
          'When a command or a check fails in a session, it appears here with what was tried and what fixed it.',
        ],
      },
      {
        name: 'open',
        empty: ['No open failures', 'Nothing is waiting for a fix. Earlier failures are under Resolved.'],
      },
      { name: 'resolved', empty: ['Nothing resolved yet', 'A failure moves here once the same command has worked.'] },
    ],
  },
  decisions: {
    name: 'Decisions',
    icon: 'decision',
    labelled: true,
    tabs: [
      {
        name: 'all',
        empty: [
          'No decisions yet',
          'Approve a plan or answer a question in a session, and the choice is kept here with its reason.',
        ],
      },
      { name: 'notes', empty: ['No notes yet', 'Ask the assistant to remember something, and it is kept here.'] },
    ],
  },
};

export function ShelfPage({ shelf: { name, icon, labelled, tabs } }: { shelf: Shelf }): VNode {
  const { section, parameters } = useRoute();
  const tab = tabs.find((one) => one.name === parameters.show) ?? tabs[0];
  const [title, advice] = tab.empty;
  return (
    <Browser name={name} path={`lists/${section}/${tab.name}`} labelled={labelled} empty={{ icon, title, advice }}>
      <h2>{name}</h2>
      {tabs.length > 1 && (
        <nav class="tabs" aria-label={`Which ${section}`}>
          {tabs.map((one) => (
            <a key={one.name} href={linkHere(undefined, { show: one.name })} aria-current={one === tab || undefined}>
              {one.name}
            </a>
          ))}
        </nav>
      )}
    </Browser>
  );
}
