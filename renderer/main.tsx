import './client/no-eval.ts';
import '@fontsource-variable/literata/opsz.css';
import '@fontsource-variable/literata/opsz-italic.css';
import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/page.css';
import { createRoot } from 'react-dom/client';
import { listen } from './client/ask.ts';
import { goTo } from './kit/navigation.ts';
import { App } from './shell/app.tsx';

listen((event) => {
  if (event.type === 'show') goTo(event.page);
});

const root = document.getElementById('root');
// The first frame waits the moment that the book face takes, so that no other flashes before it.
const faces = ['1em', 'italic 1em'].map((style) => document.fonts.load(`${style} "Literata Variable"`));
void Promise.allSettled(faces).then(() => root && createRoot(root).render(<App />));
