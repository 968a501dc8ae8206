// What `transform.cjs` makes of the files that are not TypeScript.

declare module '*.epl' {
  const text: string;
  export default text;
}

declare module '*.xsd' {
  const text: string;
  export default text;
}

declare module '*.sql' {
  const text: string;
  export default text;
}

declare module '*.peggy' {
  export function parse(text: string, options?: Record<string, unknown>): unknown;
}

/** Text in Node. A page's bundle takes it as a style sheet instead. */
declare module '*.css' {
  const text: string;
  export default text;
}

/** In a page's bundle, the file's address. */
declare module '*.svg' {
  const url: string;
  export default url;
}
