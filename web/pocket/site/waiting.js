// Python cannot await in the middle of a request. These are the two ways in which it gets asynchronous work done.
import { paint } from "./photos.js";

/** A larger upload may hold more pixels than Python allows, so it is not decoded before Python has looked. */
const MOST_BYTES_AHEAD = 16 << 20;

/**
 * Has the shell do something, and waits for it: a worker may make a blocking request, which the service worker
 * passes on. Undefined if it failed.
 * @param {string} question @param {Uint8Array | null} body @param {unknown} [details]
 */
export function ask(question, body, details = null) {
  const request = new XMLHttpRequest();
  request.open("POST", new URL(`ask/${question}?${encodeURIComponent(JSON.stringify(details))}`, import.meta.url), false);
  request.responseType = "arraybuffer";
  try {
    request.send(body?.slice());
  } catch {
    return undefined;
  }
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}

/** The photo of the request in hand. Asking the shell for its pixels would copy them five times. */
let ahead = /** @type {{bytes: Uint8Array, picture: ImageBitmap} | undefined} */ (undefined);

/** @template T @param {import("./server.js").Asked} asked @param {() => T} work */
export async function withPhotoDecoded({ headers, body }, work) {
  try {
    const sent = new Response(body.byteLength < MOST_BYTES_AHEAD ? body : null, { headers });
    const type = sent.headers.get("Content-Type") ?? "";
    if (/^(image|multipart)\//.test(type)) {
      const file = /** @type {Blob} */ (type.startsWith("image") ? await sent.blob() : (await sent.formData()).get("photo"));
      ahead = { bytes: new Uint8Array(await file.arrayBuffer()), picture: await createImageBitmap(file) };
    }
  } catch {} // It is no photo, and Python will say so.
  try {
    return work();
  } finally {
    ahead?.picture.close();
    ahead = undefined;
  }
}

/** @param {Uint8Array} file */
const decodedAhead = (file) =>
  ahead?.bytes.length === file.length && ahead.bytes.every((byte, k) => byte === file[k]) && ahead.picture;

/** The upright width and height. @param {{data: Uint8Array}} file @returns {number[] | undefined} */
export function measure({ data }) {
  const picture = decodedAhead(data);
  if (picture) return [picture.width, picture.height];
  const size = ask("measure", data);
  return size && JSON.parse(new TextDecoder().decode(size));
}

/** Gives whether it could fill `to`. @param {{data: Uint8Array}} file @param {{data: Uint8Array}} to @param {number} factor @param {number} backdrop */
export function decode({ data }, to, factor, backdrop) {
  const picture = decodedAhead(data);
  if (picture) {
    paint(picture, to.data, { factor, backdrop });
    return true;
  }
  const bgr = ask("decode", data, { factor, backdrop });
  if (bgr?.length !== to.data.length) return false;
  to.data.set(bgr);
  return true;
}

/** @param {import("./pixels.js").Picture} picture @param {number} quality */
export const encode = ({ data, shape }, quality) => ask("encode", data, { width: shape[1], quality });
