/**
 * Makes a function from source text, with `scope` as its free variables. Layouts become straight-line code this
 * way, with every offset a constant. The text comes from the layouts alone, never from input.
 */
export function compile<T>(
  name: string,
  parameters: string,
  body: string,
  scope: Record<string, unknown>,
): T {
  const source = `'use strict'; return function ${name}(${parameters}) {\n${body}\n};`;
  // eslint-disable-next-line @typescript-eslint/no-implied-eval
  const link = new Function(...Object.keys(scope), source) as (...values: unknown[]) => T;
  return link(...Object.values(scope));
}
