/** The system's choice holds until the user makes one. */
export function applyTheme(): void {
  document.documentElement.dataset.theme = localStorage.getItem('theme') ?? 'system';
}

export function toggleTheme(): void {
  if (localStorage.getItem('theme')) localStorage.removeItem('theme');
  else localStorage.setItem('theme', matchMedia('(prefers-color-scheme: dark)').matches ? 'light' : 'dark');
  applyTheme();
}
