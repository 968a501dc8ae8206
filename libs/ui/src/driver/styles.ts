import days from './days.css';
import letter from './letter.css';
import report from './report.css';

/** The report's look, for a document that must stand alone. A page that imports the report gets it as a style sheet. */
export function driverStyles(): string {
  return [report, days, letter].join('\n');
}
