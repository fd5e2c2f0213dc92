// A lean client, because it shares the processor with the server that it measures.
// It reads only replies that state their length, as short ones do.
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';

const BOUNDARY = 'a-boundary-that-no-photo-holds';
const HEAD = Buffer.from(`--${BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="photo"\r\n\r\n`);
const TAIL = Buffer.from(`\r\n--${BOUNDARY}--\r\n`);

/** One connection, for one request at a time. Every method throws unless the answer is a success. */
export class Client {
  #key;
  #socket;
  #chunks;

  constructor(port, key) {
    this.#key = key;
    this.#socket = connect({ host: '127.0.0.1', port, noDelay: true });
    this.#chunks = this.#socket[Symbol.asyncIterator]();
  }

  async #send(route, file) {
    const form = file ? [HEAD, readFileSync(file), TAIL] : [];
    const head = [
      `${file ? 'POST' : 'GET'} /api/v1/recognition${route} HTTP/1.1`,
      'Host: 127.0.0.1',
      `x-api-key: ${this.#key}`,
      `Content-Type: multipart/form-data; boundary=${BOUNDARY}`,
      `Content-Length: ${form.reduce((sum, part) => sum + part.length, 0)}`,
    ];
    this.#socket.write(Buffer.concat([Buffer.from(`${head.join('\r\n')}\r\n\r\n`), ...form]));
    const { status, body } = await this.#reply();
    if (status >= 300) throw new Error(`${route} ${file}: ${status} ${body}`);
    return JSON.parse(body);
  }

  async #reply() {
    for (let bytes = Buffer.alloc(0); ; ) {
      const { value, done } = await this.#chunks.next();
      if (done) throw new Error('The server disconnected.');
      bytes = Buffer.concat([bytes, value]);
      const end = bytes.indexOf('\r\n\r\n');
      const head = bytes.toString('latin1', 0, Math.max(0, end));
      const body = bytes.subarray(end + 4);
      if (end >= 0 && body.length >= Number(/content-length: (\d+)/i.exec(head)[1])) {
        return { status: Number(head.split(' ')[1]), body: body.toString() };
      }
    }
  }

  /** Returns the new face's id. */
  async add(subject, file) {
    return (await this.#send(`/faces?subject=${encodeURIComponent(subject)}`, file)).image_id;
  }

  /** The subjects that reach 0.5 for any face in the photo. */
  async named(file) {
    const { result } = await this.#send('/recognize', file);
    return result.flatMap((face) => face.subjects).filter((s) => s.similarity >= 0.5).map((s) => s.subject);
  }

  async ids() {
    const ids = new Set();
    for (let page = 0, pages = 1; page < pages; page++) {
      const reply = await this.#send(`/faces?size=100&page=${page}`);
      reply.faces.forEach((face) => ids.add(face.image_id));
      pages = reply.total_pages;
    }
    return ids;
  }
}
