import base from './base.css';
import parts from './parts.css';
import theme from './theme.css';

/** The shared look, for a document that must stand alone. In Node only: a page gets it as a style sheet. */
export function sharedStyles(): string {
  return [theme, base, parts].join('\n');
}
