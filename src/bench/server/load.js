// Loads `mien serve` with clients that enrol and recognise, and compares it with `mien identify`.
import assert from 'node:assert/strict';
import { globSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { Client } from './client.js';
import { Mien } from './mien.js';

const CLIENTS = 32;
const MIN_RATE_FRACTION = 0.85;
const MAX_MEGABYTES = 500;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { minutes: { type: 'string', default: '1' }, 'add-every': { type: 'string', default: '10' } },
});
if (positionals.length !== 1) {
  console.error('Usage: node load.js DATA_DIRECTORY [--minutes 1] [--add-every 10]');
  process.exit(2);
}
const minutes = Number(values.minutes);
const addEvery = Number(values['add-every']);
process.chdir(positionals[0]);

using mien = new Mien();
await mien.run('enrol', 'lfw-100/enrol');

// The protocol takes a photo of one face alone, and each newcomer must be nobody's double.
const candidates = [...Map.groupBy(globSync('lfw-background/*/*').sort(), dirname).values()].map(([first]) => first);
const newcomers = (await mien.run('identify', '--json', ...candidates))
  .map((line) => JSON.parse(line.text))
  .filter(({ faces }) => faces.length === 1 && faces[0].name === null)
  .map(({ file }) => file);
const probes = (await mien.run('identify', '--json', 'lfw-100/known'))
  .map((line) => JSON.parse(line.text))
  .filter(({ faces }) => faces.length > 0)
  .map(({ file }) => file);

const sent = [];
const waits = [];
const added = new Set();
const missed = [];
let adds = 0;

async function timed(file, call) {
  const start = performance.now();
  const reply = await call();
  waits.push(performance.now() - start);
  sent.push(file);
  return reply;
}

/** The clients are out of step, so that the gallery is changing all the time. */
async function work(client, step, until) {
  for (; performance.now() < until; step++) {
    if (step % addEvery === 0) {
      const file = newcomers[adds++] ?? assert.fail('The newcomers ran out. Add less often.');
      const subject = basename(dirname(file));
      added.add(await timed(file, () => client.add(subject, file)));
      if (!(await timed(file, () => client.named(file))).includes(subject)) missed.push(file);
      step++;
    } else {
      const file = probes[(sent.length + step) % probes.length];
      await timed(file, () => client.named(file));
    }
  }
}

const rates = [];
let megabytes;
{
  await using server = await mien.serve();
  const clients = Array.from({ length: CLIENTS }, () => new Client(server.port, mien.key));
  while (rates.length < minutes) {
    const [start, before] = [performance.now(), sent.length];
    await Promise.all(clients.map((client, n) => work(client, n, start + 60_000)));
    rates.push((1000 * (sent.length - before)) / (performance.now() - start));
  }
  megabytes = server.peakMegabytes();
}

// The time from the first line to the last leaves out the start, and the training that is due.
const lines = await mien.run('identify', '--json', ...sent);
const identified = (1000 * (lines.length - 1)) / (lines.at(-1).time - lines[0].time);

await using restarted = await mien.serve();
const lost = added.difference(await new Client(restarted.port, mien.key).ids());

waits.sort((a, b) => a - b);
const wait = (share) => Math.round(waits[Math.floor(share * waits.length)]);
console.log(`${CLIENTS} clients sent ${sent.length} requests, ${adds} of them adds. None failed.`);
console.log(`Not recognised by the next request: ${missed.length}. Lost after a kill: ${lost.size}.`);
console.log(`Wait: median ${wait(0.5)} ms, 99th percentile ${wait(0.99)} ms.`);
console.log(`Most memory: ${Math.round(megabytes)} MB.`);
console.log(`identify: ${identified.toFixed(1)} photos/s.`);
for (const [n, rate] of rates.entries()) {
  console.log(`serve, minute ${n + 1}: ${rate.toFixed(1)} photos/s, ${Math.round((100 * rate) / identified)}%.`);
}
assert.deepEqual(missed, []);
assert.equal(added.size, adds);
assert.equal(lost.size, 0);
assert.ok(megabytes <= MAX_MEGABYTES, 'The server is too large.');
assert.ok(Math.min(...rates) >= MIN_RATE_FRACTION * identified, 'The server is too slow.');
