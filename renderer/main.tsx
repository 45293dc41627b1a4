import './client/no-eval.ts';
import '@fontsource-variable/literata/opsz.css';
import '@fontsource-variable/literata/opsz-italic.css';
import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/page.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { listen } from './client/ask.ts';
import { queryClient, refetch } from './client/queries.ts';
import { goTo } from './kit/navigation.ts';
import { App } from './shell/app.tsx';

listen((event) => {
  if (event.type === 'show') goTo(event.page);
  else void refetch(event.type === 'status-changed' ? 'status' : 'journal');
});

const app = (
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>
);
const root = document.getElementById('root');
// The first frame waits the moment that the book face takes, so that no other flashes before it.
const faces = ['1em', 'italic 1em'].map((style) => document.fonts.load(`${style} "Literata Variable"`));
void Promise.allSettled(faces).then(() => root && createRoot(root).render(app));
