// Photos are decoded and encoded by the browser itself, so an iPhone reads its own HEIC files.

/** A painter is replaced once it has decoded so much: one photo, or a dozen of a camera's frames. */
const BYTES_A_PAINTER = 30e6;

const nowhere = new MessageChannel().port1;
nowhere.close();

/** Frees a buffer now, by sending it nowhere. Left to the garbage collector, a photo's copies pile up. @param {any} buffer */
export const free = (buffer) => nowhere.postMessage(null, [buffer]);

/** The upright width and height as JSON, with nothing decoded. Only a page can do this. @param {ArrayBuffer} file */
export function measure(file) {
  const image = new Image();
  return new Promise((resolve, reject) => {
    image.onload = () => resolve(JSON.stringify([image.naturalWidth, image.naturalHeight]));
    image.onerror = reject;
    image.src = URL.createObjectURL(new Blob([file]));
  }).finally(() => URL.revokeObjectURL(image.src));
}

/** @typedef {{bytes: Uint8Array<ArrayBuffer>, size: number[], shape: number[]}} Part  A strip has its whole picture's size and shape. */

/** @type {{worker: Worker, bytes: number} | undefined} */
let painter;

/**
 * Has painter.js do a job, one at a time, and gives whether it could. A canvas leaves garbage that is collected
 * only after a gigabyte or so, and ending its worker frees that at once.
 * @param {"decode" | "encode"} job @param {Blob | ArrayBuffer} body @param {object} how @param {(part: Part) => void} take
 */
export async function paint(job, body, how, take) {
  painter ??= { worker: new Worker(new URL("painter.js", import.meta.url), { type: "module" }), bytes: 0 };
  const current = painter;
  current.worker.postMessage({ job, body, how }, body instanceof Blob ? [] : [body]);
  const worked = await new Promise((done) => {
    current.worker.onerror = () => done(false);
    current.worker.onmessage = ({ data }) => {
      if (!data.bytes) return done(data);
      current.bytes += data.bytes.length;
      take(data);
    };
  });
  if (!worked || job === "encode" || current.bytes > BYTES_A_PAINTER) {
    current.worker.terminate();
    painter = undefined;
  }
  return worked;
}
