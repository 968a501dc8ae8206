import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

/** The checkout. Tests and tools are always started from it. */
export const ROOT = process.cwd();

export interface RunOptions {
  input?: string | Uint8Array;
  env?: Record<string, string>;
  cwd?: string;
}

export interface Finished {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** The developer's own hub and collector must not leak into a test. */
export function cleanEnvironment(): NodeJS.ProcessEnv {
  const foreign = /^(TRIMODAL_(?!CACHE_DIR|TEST_)|OTEL_|AWS_)/;
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !foreign.test(name))),
    AWS_EC2_METADATA_DISABLED: 'true',
  };
}

/** Runs a program to its end, whatever its exit code. */
export async function run(command: string, args: string[], options: RunOptions = {}): Promise<Finished> {
  const child = spawn(command, args, { cwd: options.cwd, env: { ...cleanEnvironment(), ...options.env } });
  // A program may exit without reading its input.
  child.stdin.on('error', () => undefined).end(options.input);
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { code: child.exitCode, stdout, stderr };
}

/** Runs the built `trimodal` command. */
export function trimodal(args: string[], options?: RunOptions): Promise<Finished> {
  return run(process.execPath, [join(ROOT, 'dist', 'cli', 'main.js'), ...args], options);
}
