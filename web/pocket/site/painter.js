// The worker in which photos.js has its canvases. It sends what it makes in parts, and then whether all went well.
import { free } from "./photos.js";
import { average } from "./pixels.js";

/** Rows drawn at a time. An iPhone allows no canvas over 16 megapixels, and strips spare its memory. */
const STRIP = 64;
/** Unless a factor is given, a larger picture is halved. Reading seldom needs more. */
const MOST_PIXELS = 20e6;

/** @param {number} width @param {number} height */
const pen = (width, height) => /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true }));

/**
 * Upright BGR pixels, in strips, at 1/`factor` of the size. Every canvas halves a picture by taking the mean of four
 * pixels, but each shrinks it further in its own way, so that is done here.
 * @param {BlobPart} file @param {{factor?: number, backdrop: number}} how
 */
async function decode(file, { backdrop, ...how }) {
  const picture = await createImageBitmap(new Blob([file]));
  const factor = how.factor ?? (picture.width * picture.height > MOST_PIXELS ? 2 : 1);
  const byCanvas = Math.min(factor, 2), further = factor / byCanvas;
  const width = Math.ceil(picture.width / byCanvas), height = Math.ceil(picture.height / byCanvas);
  const columns = Math.ceil(width / further);
  const sizes = { size: [picture.width, picture.height], shape: [Math.ceil(height / further), columns, 3] };
  const strip = pen(width, STRIP), smaller = new Uint8Array((STRIP / further) * columns * 4);
  strip.fillStyle = `rgb(${backdrop} ${backdrop} ${backdrop})`;
  for (let top = 0; top < height; top += STRIP) {
    const rows = Math.min(STRIP, height - top);
    strip.fillRect(0, 0, width, rows);
    const sourceRows = Math.min(rows * byCanvas, picture.height - top * byCanvas);
    strip.drawImage(picture, 0, top * byCanvas, picture.width, sourceRows, 0, 0, width, rows);
    const drawn = new Uint8Array(strip.getImageData(0, 0, width, rows).data.buffer);
    const shape = [Math.ceil(rows / further), columns, 4];
    if (further > 1) average({ data: drawn, shape: [rows, width, 4] }, { data: smaller, shape });
    const rgba = further > 1 ? smaller : drawn, bgr = new Uint8Array(shape[0] * columns * 3);
    for (let k = 0, at = 0; at < bgr.length; k += 4) {
      bgr[at++] = rgba[k + 2];
      bgr[at++] = rgba[k + 1];
      bgr[at++] = rgba[k];
    }
    free(drawn.buffer);
    postMessage({ bytes: bgr, ...sizes }, { transfer: [bgr.buffer] });
  }
  picture.close();
}

/** A JPEG of BGR bytes, and their shape. @param {ArrayBuffer} pixels @param {{shape: number[], quality: number}} how */
async function encode(pixels, { shape, quality }) {
  const [bgr, [height, width]] = [new Uint8Array(pixels), shape];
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
  postMessage({ bytes: new Uint8Array(await jpeg.arrayBuffer()) });
}

self.onmessage = ({ data: { job, body, how } }) => (job === "decode" ? decode : encode)(body, how)
  .then(() => postMessage(true), () => postMessage(false));
