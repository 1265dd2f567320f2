import './design/base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app/app.tsx';
import { engine } from './run/engine.ts';
import { startWorkspace } from './workspace/start-up.ts';

void engine.warmUp();

void startWorkspace().then(() =>
  createRoot(document.getElementById('root')!).render(
    <StrictMode>
      <App />
    </StrictMode>,
  ),
);
