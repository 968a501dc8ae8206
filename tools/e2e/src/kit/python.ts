import { join } from 'node:path';
import { cachedTool, condaEnvironment, runTool } from '@trimodal/cli/stack';

/** A Python environment in the tool cache, with these packages from PyPI. Gives its folder. */
export function pythonPackages(name: string, packages: string[]): Promise<string> {
  return cachedTool(name, packages.join(' '), async (dir) => {
    const base = await condaEnvironment('python', ['python=3.12']);
    await runTool(join(base, 'bin', 'python'), ['-m', 'venv', dir]);
    await runTool(join(dir, 'bin', 'pip'), ['install', ...packages]);
  });
}
