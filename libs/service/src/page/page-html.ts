import { APPS, type AppSection, type Config } from '@trimodal/config';

/**
 * The document that loads a page's bundle, and tells it where the other apps are: at their public address, or else
 * at their port on whichever host the browser has called. Its links are relative, so a proxy may add a prefix.
 */
export function pageHtml(files: string[], config: Config, section: AppSection): string {
  const bundle = (extension: string): string =>
    `page/${files.find((file) => file.startsWith('main-') && file.endsWith(extension))}`;
  const apps = Object.fromEntries(
    Object.values(APPS).map((each) => [each, config.publicUrls[each] ?? config[each].port]),
  );
  const site = JSON.stringify({ section, apps }).replaceAll('<', '\\u003c');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Trimodal</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${bundle('.css')}">
<script type="application/json" id="site">${site}</script>
<script type="module" src="${bundle('.js')}"></script>
<body><noscript>This page needs JavaScript. The API is described at <a href="docs">/docs</a>.</noscript></body>
</html>
`;
}
