// The shell's side of `ask` in waiting.js: what Python's worker cannot do for itself.
import { read } from "./database.js";
import { measure, paint } from "./photos.js";

/** @typedef {{question: "read" | "measure" | "decode" | "encode", body: ArrayBuffer, details: any}} Question */

/** A question, and the request for its answer, come by different ways. This holds whichever is first. */
const queue = new TransformStream();
const [writer, reader] = [queue.writable.getWriter(), queue.readable.getReader()];

export const hear = (/** @type {Question} */ question) => writer.write(question);

/** @param {Question} asked @returns {Promise<any>} */
async function work({ question, body, details }) {
  if (question === "read") return read(details);
  if (question === "measure") return measure(body);
  const parts = /** @type {BlobPart[]} */ ([]);
  return (await paint(question, body, details, ({ bytes }) => parts.push(bytes))) && new Blob(parts);
}

export async function nextAnswer() {
  const body = await work((await reader.read()).value).catch(() => undefined);
  return body ? { status: 200, headers: [], body } : { status: 422, headers: [] };
}
