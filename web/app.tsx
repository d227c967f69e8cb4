import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Library } from '../src/viewer/shapes.ts';
import { useApi } from './api.ts';
import { Fault } from './parts/states.tsx';
import { Toast } from './parts/toast.tsx';
import { useRoute } from './route.ts';
import { ALL_PROJECTS, type Scope, ScopeContext } from './scope.ts';
import { OverviewPage } from './views/overview.tsx';
import { RecordPane } from './views/record.tsx';
import { SearchPage } from './views/search.tsx';
import { SHELVES, ShelfPage } from './views/shelf.tsx';
import { SECTIONS, Sidebar } from './views/sidebar.tsx';

export function App(): VNode | null {
  const { section, parameters } = useRoute();
  const { data: library, refusal } = useApi<Library>('library');
  const place = SECTIONS.find(({ path }) => path === section)?.name;
  useEffect(() => {
    document.title = place ? `${place} · jotkeep` : 'jotkeep';
  }, [place]);

  if (refusal) {
    return (
      <main class="alone">
        <Fault refusal={refusal} />
      </main>
    );
  }
  if (!library) return null;
  const chosen = parameters.project ?? library.initial;
  const scope: Scope = { projects: library.projects, project: chosen === ALL_PROJECTS ? null : chosen };
  return (
    <ScopeContext.Provider value={scope}>
      <div class="app">
        <Sidebar />
        <main key={`${section} ${scope.project}`}>
          <Page />
        </main>
        <Toast />
      </div>
    </ScopeContext.Provider>
  );
}

function Page(): VNode {
  const { section, id } = useRoute();
  const shelf = SHELVES[section];
  if (shelf) return <ShelfPage shelf={shelf} />;
  if (section === 'search') return <SearchPage />;
  return section === 'records' && id ? <RecordPane id={id} /> : <OverviewPage />;
}
