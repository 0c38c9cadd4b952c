// Pictures made small enough to send quickly.
const PHOTO_SIDE = 2000;

/** A JPEG of an image or a video frame, at most `side` pixels long. */
export function jpeg(source, width, height, side = PHOTO_SIDE, quality = 0.9) {
  const scale = Math.min(1, side / Math.max(width, height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(width * scale);
  canvas.height = Math.round(height * scale);
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(source, 0, 0, canvas.width, canvas.height);
  return new Promise((done) => canvas.toBlob(done, "image/jpeg", quality));
}

/** A browser that resists fingerprinting gives stripes for whatever is drawn. A little noise does no harm. */
export function canvasIsTrue() {
  const side = 16;
  const pen = Object.assign(document.createElement("canvas"), { width: side, height: side }).getContext("2d");
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, side, side);
  pen.fillStyle = "#000";
  pen.fillRect(0, 0, side, side / 2);
  const { data } = pen.getImageData(0, 0, side, side);
  return data.every((value, index) => index % 4 === 3 || Math.abs(value - (index < data.length / 2 ? 0 : 255)) < 32);
}

const [MARKER, START_OF_IMAGE, START_OF_SCAN, END_OF_IMAGE] = [0xff, 0xd8, 0xda, 0xd9];

/** A browser draws half a file without a word, and the cards in the other half would be lost. */
async function isWholeJpeg(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] !== MARKER || bytes[1] !== START_OF_IMAGE) return false;
  // A thumbnail among the headers has an end of its own, and a phone may append a video after the picture's.
  let at = 2;
  while (bytes[at] === MARKER && bytes[at + 1] !== START_OF_SCAN) at += 2 + bytes[at + 2] * 256 + bytes[at + 3];
  for (; at >= 0; at = bytes.indexOf(MARKER, at + 1)) if (bytes[at] === MARKER && bytes[at + 1] === END_OF_IMAGE) return true;
  return false;
}

/** Anything but a sound JPEG goes as it is, for the server to read or refuse. */
export async function shrink(file) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    if (!(await isWholeJpeg(file))) return file;
    await image.decode();
    const { naturalWidth: width, naturalHeight: height } = image;
    if (Math.max(width, height) <= PHOTO_SIDE || !canvasIsTrue()) return file;
    return (await jpeg(image, width, height)) ?? file;
  } catch {
    return file;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
