import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cachedTool } from './toolchain/cache';
import { pinnedEnvironment, pinnedNode } from './toolchain/conda';
import { cacheDir, PINNED_DIR } from './toolchain/folders';
import { withLock } from './toolchain/lock';
import { findOnPath, runTool } from './toolchain/processes';

/** What Kafka 4's broker needs. */
const OLDEST_JAVA = 17;
const COPY_DEPENDENCIES = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies';

async function jdkOnPath(): Promise<string | undefined> {
  // macOS has a `java` that only says that there is none.
  const settings = await runTool('java', ['-XshowSettings:properties', '-version']).catch(() => '');
  const version = Number(/java\.specification\.version = (\d+)/.exec(settings)?.[1]);
  const home = /java\.home = (.+)/.exec(settings)?.[1];
  return home && version >= OLDEST_JAVA && existsSync(join(home, 'bin', 'javac')) ? home : undefined;
}

async function pinnedJdk(): Promise<string> {
  return join(await pinnedEnvironment('java'), 'lib', 'jvm');
}

/** A program of the JDK on the `PATH`, or of the pinned one where that is missing or too old. */
export async function jdkTool(name: 'java' | 'javac' | 'keytool'): Promise<string> {
  return join((await jdkOnPath()) ?? (await pinnedJdk()), 'bin', name);
}

/** A fresh JDK knows only the public authorities, and a company's mirror is often signed by its own. */
async function trustingThisMachine(jdk: string): Promise<string> {
  const { node } = await pinnedNode();
  const listAuthorities = `['default', 'system'].flatMap((kind) => tls.getCACertificates(kind)).join('\\n')`;
  const input = await runTool(node, ['--no-warnings', '--print', listAuthorities]);
  await runTool(join(jdk, 'bin', 'java'), [join(PINNED_DIR, 'TrustCertificates.java')], { input });
  return jdk;
}

async function maven(args: string[]): Promise<void> {
  const mvn = findOnPath('mvn') ?? join(await pinnedEnvironment('java'), 'bin', 'mvn');
  const repository = `-Dmaven.repo.local=${join(cacheDir(), 'maven')}`;
  // The repository is not safe for two writers.
  await withLock(join(cacheDir(), 'locks', 'maven'), async () => {
    const jdk = (await jdkOnPath()) ?? (await trustingThisMachine(await pinnedJdk()));
    await runTool(mvn, ['--batch-mode', '--quiet', '--strict-checksums', repository, ...args], {
      env: { ...process.env, JAVA_HOME: jdk },
    });
  });
}

/** Resolves a pom's runtime dependencies with the machine's Maven settings, and gives them as a class path. */
export async function mavenClassPath(name: string, pomFile: string): Promise<string> {
  const jars = await cachedTool(name, await readFile(pomFile, 'utf8'), (dir) =>
    maven(['--file', pomFile, COPY_DEPENDENCIES, '-DincludeScope=runtime', `-DoutputDirectory=${dir}`]),
  );
  return join(jars, '*');
}
