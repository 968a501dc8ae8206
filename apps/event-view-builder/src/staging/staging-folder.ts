import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';

/** This process's own folder. Kafka still has all that is staged, so nothing in it needs to outlive the process. */
export class StagingFolder {
  private readonly dir: string;
  private files = 0;

  constructor(parent = tmpdir()) {
    const prefix = `trimodal-staging-${hostname()}-`;
    mkdirSync(parent, { recursive: true });
    for (const name of readdirSync(parent)) {
      const leftByCrash = name.startsWith(prefix) && hasEnded(parseInt(name.slice(prefix.length)));
      if (leftByCrash) rmSync(join(parent, name), { recursive: true, force: true });
    }
    this.dir = mkdtempSync(join(parent, `${prefix}${process.pid}-`));
  }

  newPath(): string {
    return join(this.dir, `${++this.files}.jsonl`);
  }

  remove(): void {
    rmSync(this.dir, { recursive: true, force: true });
  }
}

function hasEnded(pid: number): boolean {
  // A restarted container gets the same process id again.
  if (pid === process.pid) return true;
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
