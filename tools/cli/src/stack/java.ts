import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cachedTool } from './toolchain/cache';
import { pinnedEnvironment } from './toolchain/conda';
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

/** A program of the JDK on the `PATH`, or of the pinned one where that is missing or too old. */
export async function jdkTool(name: 'java' | 'javac' | 'keytool'): Promise<string> {
  return join(await javaHome(), 'bin', name);
}

async function javaHome(): Promise<string> {
  return (await jdkOnPath()) ?? join(await pinnedEnvironment('java'), 'lib', 'jvm');
}

/** Resolves a pom's runtime dependencies with the machine's Maven settings, and gives them as a class path. */
export async function mavenClassPath(name: string, pomFile: string): Promise<string> {
  const jars = await cachedTool(name, await readFile(pomFile, 'utf8'), async (dir) => {
    const mvn = findOnPath('mvn') ?? join(await pinnedEnvironment('java'), 'bin', 'mvn');
    const goal = [COPY_DEPENDENCIES, '-DincludeScope=runtime', `-DoutputDirectory=${dir}`];
    await runTool(mvn, ['--batch-mode', '--quiet', '--strict-checksums', '--file', pomFile, ...goal], {
      env: { ...process.env, JAVA_HOME: await javaHome() },
    });
  });
  return join(jars, '*');
}
