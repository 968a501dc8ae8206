// Usage: node deploy/stage-image.mjs APP FOLDER
//
// Fills FOLDER with all that an app's image holds: its build, and the installed packages that this can load.
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, posix } from 'node:path';
import { buildSync } from 'esbuild';

const [app, folder] = process.argv.slice(2);
const locked = JSON.parse(readFileSync('package-lock.json', 'utf8')).packages;

/** Optional peers that a package loads by name when it runs. No import shows them. */
const LOADED_BY_NAME = {
  '@nestjs/swagger': ['@fastify/static'],
  typeorm: app === 'runtime-processing-api' ? ['pg', 'mssql', 'mysql2'] : ['pg'],
};

/** Types, source maps and manuals. Licences stay. */
const NOT_RUN = /\.d\.[cm]?ts$|\.map$|\/(readme|changelog|history)\.md$/i;

/** @returns {string[]} the packages that the app's bundles import */
function importedPackages() {
  const { metafile } = buildSync({
    entryPoints: [`dist/${app}/*.js`],
    outdir: folder,
    write: false,
    bundle: true,
    platform: 'node',
    packages: 'external',
    metafile: true,
  });
  return Object.values(metafile.inputs)
    .flatMap(({ imports }) => imports)
    .filter(({ external, path }) => external && !isBuiltin(path))
    .map(({ path }) => /^(@[^/]+\/)?[^/]+/.exec(path)[0]);
}

/**
 * @param {string} name
 * @param {string} from the folder of the package that asks
 * @returns {string} the folder in which Node would find the package
 */
function locate(name, from) {
  const dir = posix.join(from, 'node_modules', name);
  return dir in locked || from === '.' ? dir : locate(name, posix.dirname(from));
}

/**
 * @param {string} dir
 * @returns {string[]} the folders of what the package in `dir` loads
 */
function needsOf(dir) {
  const { dependencies, optionalDependencies, peerDependencies = {}, peerDependenciesMeta } = locked[dir];
  const names = [
    ...Object.keys({ ...dependencies, ...optionalDependencies }),
    ...Object.keys(peerDependencies).filter((name) => !peerDependenciesMeta?.[name]?.optional),
    ...(LOADED_BY_NAME[dir.replace('node_modules/', '')] ?? []),
  ];
  // npm leaves out the optional packages of other platforms.
  return names.map((name) => locate(name, dir)).filter((found) => existsSync(found));
}

const needed = new Set(importedPackages().map((name) => locate(name, '.')));
// A Set's iterator also visits what is added on the way.
for (const dir of needed) {
  if (locked[dir]?.dev ?? !locked[dir])
    throw new Error(`${app} loads ${dir}, which is no production dependency`);
  for (const dependency of needsOf(dir)) needed.add(dependency);
}

cpSync(join('dist', app), folder, { recursive: true });
for (const dir of needed) {
  const filter = (file) => file !== join(dir, 'node_modules') && !NOT_RUN.test(file);
  cpSync(dir, join(folder, dir), { recursive: true, filter });
}
