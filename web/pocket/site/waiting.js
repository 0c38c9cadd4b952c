// Python cannot await in the middle of a request. These are the two ways in which it gets asynchronous work done.
import { free } from "./photos.js";
import { average } from "./pixels.js";

/** A larger upload may hold more pixels than Python allows, so it is not decoded before Python has looked. */
const MOST_BYTES_AHEAD = 16 << 20;
/** A decoder is replaced once it has given this much: after one photo, or a dozen of a camera's frames. */
const BYTES_A_DECODER = 30e6;

/**
 * Has the shell do something, and waits for it: a worker may make a blocking request, which the service worker
 * passes on. Undefined if it failed.
 * @param {string} question @param {Uint8Array | null} body @param {unknown} [details]
 */
export function ask(question, body, details = null) {
  const request = new XMLHttpRequest();
  request.open("POST", new URL(`ask/${question}?${encodeURIComponent(JSON.stringify(details))}`, import.meta.url), false);
  request.responseType = "arraybuffer";
  const copy = (body ?? new Uint8Array()).slice();
  try {
    request.send(copy);
  } catch {
    return undefined;
  } finally {
    free(copy.buffer);
  }
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}

/** The photo of the request in hand. Asking the shell for its pixels would copy them five times. */
let ahead = /** @type {{bytes: Uint8Array, picture: import("./pixels.js").Picture | undefined} | undefined} */ (undefined);
/** @type {{worker: Worker, given: number} | undefined} */
let decoder;

/** @param {Blob} jpeg @returns {Promise<import("./pixels.js").Picture | undefined>} */
async function decoded(jpeg) {
  decoder ??= { worker: new Worker(new URL("decoder.js", import.meta.url), { type: "module" }), given: 0 };
  const { worker } = decoder;
  worker.postMessage(jpeg);
  const { data } = await new Promise((done) => Object.assign(worker, { onmessage: done, onerror: done }));
  decoder.given += data?.data.length ?? Infinity;
  if (decoder.given > BYTES_A_DECODER) {
    worker.terminate();
    decoder = undefined;
  }
  return data;
}

/** @template T @param {import("./server.js").Asked} asked @param {() => T} work */
export async function withPhotoDecoded({ headers, body }, work) {
  try {
    const sent = new Response(body.byteLength < MOST_BYTES_AHEAD ? body : null, { headers });
    const type = sent.headers.get("Content-Type") ?? "";
    if (/^(image|multipart)\//.test(type)) {
      const file = /** @type {Blob} */ (type.startsWith("image") ? await sent.blob() : (await sent.formData()).get("photo"));
      const bytes = new Uint8Array(await file.arrayBuffer());
      if (bytes[0] === 0xff && bytes[1] === 0xd8) ahead = { bytes, picture: await decoded(file) };
    }
  } catch {} // It is no photo, and Python will say so.
  try {
    return work();
  } finally {
    letGo();
    if (body.byteLength) free(body);
  }
}

function letGo() {
  if (ahead?.picture) free(ahead.picture.data.buffer);
  if (ahead) free(ahead.bytes.buffer);
  ahead = undefined;
}

/** @param {Uint8Array} file */
const decodedAhead = (file) =>
  ahead?.bytes.length === file.length && ahead.bytes.every((byte, k) => byte === file[k]) && ahead.picture;

/** Tanteo's stored photos have no EXIF block to turn them, and a game's page asks the size of each. @param {Uint8Array} file */
function sizeOfPlainJpeg(file) {
  const [MARKER, EXIF, BASELINE_FRAME] = [0xff, 0xe1, 0xc0];
  const word = (/** @type {number} */ at) => file[at] * 256 + file[at + 1];
  if (word(0) !== 0xffd8) return undefined;
  for (let at = 2; file[at] === MARKER && file[at + 1] !== EXIF; at += 2 + word(at + 2))
    if (file[at + 1] === BASELINE_FRAME && word(at + 5) && word(at + 7)) return [word(at + 7), word(at + 5)];
}

/** The upright width and height. @param {{data: Uint8Array}} file @returns {number[] | undefined} */
export function measure({ data }) {
  const picture = decodedAhead(data);
  if (picture) return [picture.shape[1], picture.shape[0]];
  const plain = sizeOfPlainJpeg(data);
  if (plain) return plain;
  const size = ask("measure", data);
  return size && JSON.parse(new TextDecoder().decode(size));
}

/** Gives whether it could fill `to`. @param {{data: Uint8Array}} file @param {import("./pixels.js").Picture} to @param {number} factor @param {number} backdrop */
export function decode({ data }, to, factor, backdrop) {
  const picture = decodedAhead(data);
  if (picture) {
    if (factor > 1) average(picture, to);
    else {
      to.data.set(picture.data);
      letGo(); // Python makes any other size from this one.
    }
    return true;
  }
  const bgr = ask("decode", data, { factor, backdrop });
  if (bgr?.length !== to.data.length) return false;
  to.data.set(bgr);
  free(bgr.buffer);
  return true;
}

/** @param {import("./pixels.js").Picture} picture @param {number} quality */
export const encode = ({ data, shape }, quality) => ask("encode", data, { width: shape[1], quality });
