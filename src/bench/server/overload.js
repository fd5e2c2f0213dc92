// Checks that `mien serve` stays responsive and small under ordinary, stalled and huge uploads at once.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Mien, project } from './mien.js';

const CLIENT_COUNT = 32;
const STALLED_COUNT = 8;
const HUGE_COUNT = 16;
const HUGE_BYTES = 45_000_000;
const DURATION_MS = 15_000;
const MAX_LATENCY_MS = 5000;
const MAX_MEGABYTES = 1000;

using mien = new Mien();
await mien.run('enrol', join(project, 'sample-faces/enrol'));
await using server = await mien.serve();
const photo = readFileSync(join(project, 'sample-faces/unseen/A/2.png'));
const deadline = performance.now() + DURATION_MS;

function createForm(length) {
  const head = '--edge\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n';
  const parts = [Buffer.from(head), Buffer.concat([photo], length), Buffer.from('\r\n--edge--\r\n')];
  return { type: 'multipart/form-data; boundary=edge', body: Buffer.concat(parts) };
}

function createJson(length) {
  const file = Buffer.concat([photo], (length * 3) / 4).toString('base64');
  return { type: 'application/json', body: Buffer.from(JSON.stringify({ file })) };
}

/** Sends one request on a new connection, and returns the response's status. */
async function send({ type, body }, isStalled = false) {
  const socket = connect({ host: '127.0.0.1', port: server.port });
  const framing = isStalled ? 'Transfer-Encoding: chunked' : `Content-Length: ${body.length}`;
  const head = ['POST /api/v1/recognition/recognize HTTP/1.1', 'Host: 127.0.0.1', `x-api-key: ${mien.key}`];
  socket.write([...head, `Content-Type: ${type}`, framing, '', ''].join('\r\n'));
  socket.write(isStalled ? '1\r\n-\r\n' : body);
  for await (const chunk of socket) return Number(chunk.toString('latin1', 9, 12));
  throw new Error('The server disconnected without a response.');
}

/** Runs `clientCount` clients until the deadline, and returns each response's status and latency. */
async function runClients(clientCount, sendRequest) {
  const results = [];
  const clients = Array.from({ length: clientCount }, async (_, index) => {
    while (performance.now() < deadline) {
      const start = performance.now();
      const status = await sendRequest(index);
      results.push({ status, latency: performance.now() - start });
      if (status === 503) await setTimeout(1000);
    }
  });
  await Promise.all(clients);
  return results;
}

const small = createForm(photo.length);
const huge = [createForm(HUGE_BYTES), createJson(HUGE_BYTES)];
const [ordinary, stalled, large] = await Promise.all([
  runClients(CLIENT_COUNT, () => send(small)),
  runClients(STALLED_COUNT, () => send(small, true)),
  runClients(HUGE_COUNT, (index) => send(huge[index % 2])),
]);

const getWorstLatency = (results) => Math.round(Math.max(...results.map(({ latency }) => latency)));
for (const [name, results] of Object.entries({ ordinary, stalled, large })) {
  const counts = [...Map.groupBy(results, ({ status }) => status)].map(([status, all]) => `${all.length} x ${status}`);
  console.log(`${name}: ${counts.join(', ')}; worst latency ${getWorstLatency(results)} ms`);
}
console.log(`Peak memory: ${Math.round(server.peakMegabytes())} MB`);
assert.ok([...ordinary, ...large].every(({ status }) => status === 200 || status === 503));
assert.ok(stalled.every(({ status }) => status === 408));
assert.ok(large.some(({ status }) => status === 200), 'No large upload was served.');
assert.ok(getWorstLatency(ordinary) <= MAX_LATENCY_MS, 'An ordinary request waited too long.');
assert.ok(server.peakMegabytes() <= MAX_MEGABYTES, 'The server used too much memory.');
