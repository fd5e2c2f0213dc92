// Runs Mien for the checks, on a gallery that is thrown away. MIEN names another launcher.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempDisposableSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';

export const project = resolve(import.meta.dirname, '../../..');

export class Mien {
  #directory = mkdtempDisposableSync(join(tmpdir(), 'mien-check-'));
  key = randomUUID();

  #start(args) {
    const child = spawn(process.env.MIEN ?? join(project, 'mien'), ['--home', this.#directory.path, ...args], {
      env: { ...process.env, MIEN_API_KEY: this.key },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    let messages = '';
    child.stderr.on('data', (text) => (messages += text));
    const ended = once(child, 'close');
    return { child, ended, failure: () => new Error(`mien ${args[0]} failed: ${messages}`) };
  }

  /** A command's lines, each with the time in milliseconds at which it was printed. */
  async run(...args) {
    const { child, ended, failure } = this.#start(args);
    const lines = await Array.fromAsync(createInterface(child.stdout), (text) => ({ text, time: performance.now() }));
    const [exit] = await ended;
    if (exit !== 0) throw failure();
    return lines;
  }

  /** A server on a free port of loopback. It is killed without warning, so it cannot tidy up. */
  async serve() {
    const { child, ended, failure } = this.#start(['serve', '--port', '0']);
    for await (const line of createInterface(child.stdout)) {
      return {
        port: Number(line.split(':').at(-1)),
        peakMegabytes: () => /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1] / 1024,
        async [Symbol.asyncDispose]() {
          child.kill('SIGKILL');
          await ended;
        },
      };
    }
    await ended;
    throw failure();
  }

  [Symbol.dispose]() {
    this.#directory.remove();
  }
}
