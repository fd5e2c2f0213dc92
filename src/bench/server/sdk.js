// Drives `mien serve` with CompreFace's own JavaScript client, unmodified.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { CompreFace } from '@exadel/compreface-js-sdk';
import { Mien, project } from './mien.js';

// The client takes a text for a file only if it starts with "./".
process.chdir(project);
const photo = (name) => `./sample-faces/${name}.png`;

using mien = new Mien();
await using server = await mien.serve();
const connect = (key) => new CompreFace('http://127.0.0.1', server.port).initFaceRecognitionService(key);
const service = connect(mien.key);
// The client's objects append to their own URL, so each call needs a new one.
const subjects = () => service.getSubjects();
const faces = () => service.getFaceCollection();

async function check(title, step) {
  await step();
  console.log(`ok  ${title}`);
}

async function named(picture) {
  const { result } = await service.recognize(picture, { prediction_count: 10, det_prob_threshold: 0.5 });
  assert.equal(result.length, 1);
  return result[0].subjects.filter((match) => match.similarity >= 0.5).map((match) => match.subject);
}

const refused = (call, status, code) =>
  assert.rejects(call, ({ response }) => response.status === status && response.data.code === code);

const ids = [];

await check('a wrong key is refused', () => refused(connect('wrong').getSubjects().list(), 404, 10));

await check('subjects are added, listed and renamed', async () => {
  assert.deepEqual(await subjects().add('A'), { subject: 'A' });
  await refused(subjects().add('A'), 400, 43);
  await subjects().add('Other');
  assert.deepEqual(await subjects().rename('Other', 'B'), { updated: true });
  assert.deepEqual(await subjects().list(), { subjects: ['A', 'B'] });
});

await check('faces are added as files and as base64', async () => {
  for (const n of [1, 3, 5]) ids.push((await faces().add(photo(`enrol/A/${n}`), 'A')).image_id);
  const base64 = readFileSync(photo('enrol/B/1'), 'base64');
  assert.equal((await faces().add(base64, 'B', { det_prob_threshold: 0.5 })).subject, 'B');
});

await check('faces are listed', async () => {
  const listed = (await faces().list()).faces;
  assert.deepEqual(listed.map((face) => face.subject), ['A', 'A', 'A', 'B']);
  assert.deepEqual(listed.slice(0, 3).map((face) => face.image_id), ids);
});

await check('unseen photos are recognised, and strangers are not', async () => {
  assert.deepEqual(await named(photo('unseen/A/2')), ['A']);
  assert.deepEqual(await named(readFileSync(photo('unseen/B/2'), 'base64')), ['B']);
  for (const n of [1, 2, 3]) assert.deepEqual(await named(photo(`strangers/${n}`)), []);
});

await check('the next request knows a new face', async () => {
  assert.deepEqual(await named(photo('unseen/C/2')), []);
  await faces().add(photo('enrol/C/1'), 'C');
  assert.deepEqual(await named(photo('unseen/C/2')), ['C']);
});

await check('a face is verified against a stored one', async () => {
  const similarity = async (name) => (await faces().verify(photo(name), ids[0], { limit: 1 })).result[0].similarity;
  assert.ok((await similarity('unseen/A/2')) >= 0.5);
  assert.ok((await similarity('unseen/B/2')) < 0.5);
  assert.ok((await similarity('strangers/1')) < 0.5);
});

await check('faces are deleted', async () => {
  assert.deepEqual(await faces().delete(ids[0]), { image_id: ids[0], subject: 'A' });
  await refused(faces().delete(ids[0]), 404, 44);
  assert.deepEqual(await faces().delete_multiple_images([ids[1]]), [{ image_id: ids[1], subject: 'A' }]);
  assert.deepEqual(await faces().delete_all_subject('A'), { deleted: 1 });
  assert.deepEqual(await named(photo('unseen/A/2')), []);
});

await check('subjects are deleted', async () => {
  assert.deepEqual(await subjects().delete('B'), { subject: 'B' });
  assert.deepEqual(await named(photo('unseen/B/2')), []);
  assert.deepEqual(await faces().delete_all(), { deleted: 1 });
  assert.deepEqual(await subjects().deleteAll(), { deleted: 2 });
  assert.deepEqual(await subjects().list(), { subjects: [] });
});
