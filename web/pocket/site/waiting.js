// Python cannot await in the middle of a request. These are the two ways in which it gets asynchronous work done.
import { free, paint } from "./photos.js";

/** A larger upload may hold more pixels than Python allows, so it is not decoded before Python has looked. */
const MOST_BYTES_AHEAD = 16 << 20;

/**
 * Has the shell do something, and waits for it: a worker may make a blocking request, which the service worker
 * passes on. The question itself goes straight there, so that it is not copied on the way. Undefined if it failed.
 * @param {string} question @param {Uint8Array | null} given @param {unknown} [details]
 */
export function ask(question, given, details) {
  const body = (given ?? new Uint8Array()).slice().buffer;
  postMessage({ question, body, details }, { transfer: [body] });
  const request = new XMLHttpRequest();
  request.open("GET", new URL("ask/", import.meta.url), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}

/**
 * Decodes a request's JPEG, if it has one, straight into Python's memory. Asking the shell for the pixels would
 * copy them five times.
 * @param {import("./server.js").Asked} asked @param {any} backend  Python's `BrowserPixels`.
 */
export async function decodeAhead({ headers, body }, backend) {
  const type = new Headers(headers).get("Content-Type") ?? "";
  if (!/^(image|multipart)\//.test(type) || body.byteLength > MOST_BYTES_AHEAD) return;
  const sent = new Response(body, { headers });
  const file = await (type.startsWith("image") ? sent.blob() : sent.formData().then((form) => form.get("photo"), () => {}));
  if (!(file instanceof Blob)) return; // Python will say so.
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] !== 0xff || bytes[1] !== 0xd8) return;
  let at = 0;
  const worked = await paint("decode", file, { backdrop: 0 }, (strip) => {
    if (!at) backend.expect(bytes, strip.size, strip.shape);
    backend.take_strip(strip.bytes, at);
    at += strip.bytes.length;
    free(strip.bytes.buffer);
  });
  if (!worked) backend.forget();
  free(bytes.buffer);
}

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
  const plain = sizeOfPlainJpeg(data);
  if (plain) return plain;
  const size = ask("measure", data);
  return size && JSON.parse(new TextDecoder().decode(size));
}

/** Gives whether it could fill `to`. @param {{data: Uint8Array}} file @param {import("./pixels.js").Picture} to @param {number} factor @param {number} backdrop */
export function decode({ data }, to, factor, backdrop) {
  const bgr = ask("decode", data, { factor, backdrop });
  if (bgr?.length !== to.data.length) return false;
  to.data.set(bgr);
  free(bgr.buffer);
  return true;
}

/** @param {import("./pixels.js").Picture} picture @param {number} quality */
export const encode = ({ data, shape }, quality) => ask("encode", data, { shape, quality });
