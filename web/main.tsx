import { render } from 'preact';
import { adoptKey, refresh } from './api.ts';
import { App } from './app.tsx';
import { listenForShortcuts } from './keyboard.ts';
import { followLinks } from './route.ts';
import { applyTheme } from './theme.ts';

adoptKey();
applyTheme();
followLinks();
listenForShortcuts();
// Sessions go on while the page is out of sight.
addEventListener('focus', refresh);
addEventListener('hashchange', adoptKey);
render(<App />, document.body);
