// Adds 500 faces to `mien serve`, one request at a time, and compares the cost with training.
import assert from 'node:assert/strict';
import { basename, dirname } from 'node:path';
import { Client } from './client.js';
import { Mien, project } from './mien.js';

const FACES = 500;

if (process.argv.length !== 3) {
  console.error('Usage: node adds.js DATA_DIRECTORY');
  process.exit(2);
}
process.chdir(process.argv[2]);

async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

// The protocol takes a photo of one face alone.
using scout = new Mien();
await scout.run('enrol', `${project}/sample-faces/enrol`);
const files = (await scout.run('identify', '--json', 'lfw-100/enrol', 'lfw-100/known'))
  .map((line) => JSON.parse(line.text))
  .filter(({ faces }) => faces.length === 1)
  .map(({ file }) => file)
  .slice(0, FACES);
assert.equal(files.length, FACES);
const subject = (file) => basename(dirname(file));

using mien = new Mien();
await using server = await mien.serve();
const client = new Client(server.port, mien.key);
const adding = await seconds(async () => {
  for (const file of files) await client.add(subject(file), file);
});
const first = await seconds(async () => assert.deepEqual(await client.named(files.at(-1)), [subject(files.at(-1))]));
console.log(`${FACES} adds took ${adding.toFixed(1)} s. The next request, which trained, took ${first.toFixed(2)} s.`);
assert.equal((await client.ids()).size, FACES);
// A full training after each add would meet a gallery of half the size, on average.
assert.ok(adding < (FACES * first) / 2, 'Adding costs as much as training.');
