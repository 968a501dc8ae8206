// Usage: node tools/build/generate.mjs [--check] [ais] [APP...]
//
// Writes each app's JSON Schemas (from the types that its `contract.ts` exports), OpenAPI and AsyncAPI documents
// into `schemas/`, the configuration reference into `docs/`, the AIS types and field reference from their layouts,
// and the gateway's WSDL and classes from its XSD. With --check it fails where one would change.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { buildSync } from 'esbuild';
import { createGenerator } from 'ts-json-schema-generator';

const { values, positionals } = parseArgs({
  options: { check: { type: 'boolean' } },
  allowPositionals: true,
});
const apps = positionals.length > 0 ? positionals.filter((name) => name !== 'ais') : readdirSync('apps');

function node(...args) {
  return execFileSync(process.execPath, args, {
    encoding: 'utf8',
    maxBuffer: Infinity,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}

function importSource(entry, name) {
  const outfile = `dist/${name}/index.mjs`;
  buildSync({
    entryPoints: [entry],
    outfile,
    format: 'esm',
    bundle: true,
    platform: 'node',
    packages: 'external',
  });
  return import(`../../${outfile}`);
}

function emit(file, content) {
  const text = typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`;
  if (existsSync(file) && readFileSync(file, 'utf8') === text) return;
  if (!values.check) return writeFileSync(file, text);
  console.error(`${file} is out of date: run "npm run generate".`);
  process.exitCode = 1;
}

if (positionals.length === 0 || positionals.includes('ais')) {
  const { GENERATED_FILES } = await importSource('libs/ais/src/describe/index.ts', 'ais');
  for (const [file, content] of Object.entries(GENERATED_FILES)) emit(file, content);
}

if (apps.includes('train-soap-gateway')) {
  const { readContract, writeClasses, writeWsdl } = await importSource('libs/soap/src/index.ts', 'soap');
  const contract = readContract('TrainInfo', readFileSync('schemas/train-info.xsd', 'utf8'));
  emit('schemas/train-info.generated.ts', writeClasses(contract));
  emit('schemas/train-info.wsdl', writeWsdl(contract, 'http://localhost:8080/soap/TrainInfoService'));
}

for (const app of apps) {
  const generator = createGenerator({
    path: `apps/${app}/src/contract.ts`,
    tsconfig: 'tsconfig.json',
    skipTypeCheck: true,
    // Subscribers that validate must not break when a field is added.
    additionalProperties: true,
  });
  emit(`schemas/${app}.schema.json`, generator.createSchema('*'));

  node('tools/build/build.mjs', `apps/${app}`);
  const { openapi, asyncapi } = JSON.parse(node(`dist/${app}/main.js`, '--describe'));
  emit(`schemas/${app}.openapi.json`, openapi);
  emit(`schemas/${app}.asyncapi.json`, asyncapi);
}

if (positionals.length === 0) {
  node('tools/build/build.mjs', 'tools/cli');
  emit('docs/configuration.md', node('dist/cli/main.js', 'settings'));
}
