// A worker that decodes JPEGs. A canvas leaves garbage that is collected only after a gigabyte or so, and ending
// the worker frees it at once.
import { paint } from "./photos.js";

self.onmessage = async ({ data: file }) => {
  try {
    const picture = await createImageBitmap(file);
    const decoded = { data: new Uint8Array(picture.height * picture.width * 3), shape: [picture.height, picture.width, 3] };
    paint(picture, decoded.data, { factor: 1, backdrop: 0 });
    picture.close();
    postMessage(decoded, { transfer: [decoded.data.buffer] });
  } catch {
    postMessage(undefined);
  }
};
