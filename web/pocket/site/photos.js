// Photos are decoded and encoded by the browser itself, so an iPhone reads its own HEIC files.
import { average } from "./pixels.js";

/** Rows drawn at a time. An iPhone allows no canvas over 16 megapixels, and strips spare its memory. */
const STRIP = 64;

/** @param {number} width @param {number} height */
const pen = (width, height) => /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true }));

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

/**
 * Fills `bgr` with the picture at 1/`factor` of its size. Every canvas halves a picture by taking the mean of four
 * pixels, but each shrinks it further in its own way, so that is done here.
 * @param {ImageBitmap} picture @param {Uint8Array} bgr @param {{factor: number, backdrop: number}} how
 */
export function paint(picture, bgr, { factor, backdrop }) {
  const byCanvas = Math.min(factor, 2), further = factor / byCanvas;
  const width = Math.ceil(picture.width / byCanvas), height = Math.ceil(picture.height / byCanvas);
  const columns = Math.ceil(width / further);
  const strip = pen(width, STRIP), smaller = new Uint8Array((STRIP / further) * columns * 4);
  strip.fillStyle = `rgb(${backdrop} ${backdrop} ${backdrop})`;
  for (let top = 0, at = 0; top < height; top += STRIP) {
    const rows = Math.min(STRIP, height - top);
    strip.fillRect(0, 0, width, rows);
    const sourceRows = Math.min(rows * byCanvas, picture.height - top * byCanvas);
    strip.drawImage(picture, 0, top * byCanvas, picture.width, sourceRows, 0, 0, width, rows);
    const drawn = new Uint8Array(strip.getImageData(0, 0, width, rows).data.buffer);
    const shape = [Math.ceil(rows / further), columns, 4];
    if (further > 1) average({ data: drawn, shape: [rows, width, 4] }, { data: smaller, shape });
    const rgba = further > 1 ? smaller : drawn;
    for (let k = 0, end = shape[0] * columns * 4; k < end; k += 4) {
      bgr[at++] = rgba[k + 2];
      bgr[at++] = rgba[k + 1];
      bgr[at++] = rgba[k];
    }
    free(drawn.buffer);
  }
  strip.canvas.width = 0;
}

/** Upright BGR bytes. @param {ArrayBuffer} file @param {{factor: number, backdrop: number}} how */
export async function decode(file, how) {
  const picture = await createImageBitmap(new Blob([file]));
  const bgr = new Uint8Array(Math.ceil(picture.height / how.factor) * Math.ceil(picture.width / how.factor) * 3);
  paint(picture, bgr, how);
  picture.close();
  return bgr;
}

/** A JPEG of BGR bytes. @param {ArrayBuffer} pixels @param {{width: number, quality: number}} how */
export async function encode(pixels, { width, quality }) {
  const bgr = new Uint8Array(pixels);
  const height = bgr.length / 3 / width;
  const [whole, strip] = [pen(width, height), new ImageData(width, STRIP)];
  const rgba = strip.data.fill(255);
  for (let top = 0, from = 0; top < height; top += STRIP) {
    for (let to = 0; to < rgba.length && from < bgr.length; from += 3, to += 4) {
      rgba[to] = bgr[from + 2];
      rgba[to + 1] = bgr[from + 1];
      rgba[to + 2] = bgr[from];
    }
    whole.putImageData(strip, 0, top);
  }
  free(pixels);
  const jpeg = await whole.canvas.convertToBlob({ type: "image/jpeg", quality: quality / 100 });
  whole.canvas.width = 0; // Safari frees a canvas late otherwise.
  return jpeg.arrayBuffer();
}
