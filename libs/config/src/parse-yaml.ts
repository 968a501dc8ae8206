import { type Document, isNode, LineCounter, parseDocument, visit } from 'yaml';
import { ConfigError } from './parse';

interface Slip {
  offset: number;
  what: string;
}

/** Names a fault by its line. The parser's own messages quote the text, which may hold a secret. */
export function parseYaml(text: string, source: string): unknown {
  // Every scalar stays text, as in the environment: a password of 0123 is no number.
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { schema: 'failsafe', customTags: ['null'], lineCounter });
  const errors = document.errors.map(({ code, pos }) => ({
    offset: pos[0],
    what: code.toLowerCase().replaceAll('_', ' '),
  }));
  const problems = (errors.length > 0 ? errors : misreadValues(document)).map(
    ({ offset, what }) => `${source} is not valid YAML at line ${lineCounter.linePos(offset).line} (${what})`,
  );
  if (problems.length > 0) throw new ConfigError(problems);
  return document.toJS();
}

/** Values that YAML takes for the name of an anchor or a key, which a later message would show. */
function misreadValues(document: Document): Slip[] {
  const slips: Slip[] = [];
  visit(document, {
    Alias(_key, alias) {
      if (!alias.resolve(document))
        slips.push({ offset: alias.range![0], what: 'put quotes around a value that begins with *' });
    },
    Pair(_key, { key, value }) {
      if (value === null && isNode(key)) {
        const what = 'put a space after each colon, and quotes around a value that holds a comma';
        slips.push({ offset: key.range![0], what });
      }
    },
  });
  return slips;
}
