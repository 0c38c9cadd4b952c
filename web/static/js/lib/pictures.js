// A camera's frames as pictures. A photo from a file is sent as it is: its far cards need every pixel, and its
// EXIF data gives the focal length.

/** A JPEG of what a video shows now, at most `side` pixels long. */
export function jpeg(video, side = Infinity, quality = 0.9) {
  const scale = Math.min(1, side / Math.max(video.videoWidth, video.videoHeight));
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(video.videoWidth * scale);
  canvas.height = Math.round(video.videoHeight * scale);
  const pen = canvas.getContext("2d", { alpha: false });
  pen.imageSmoothingQuality = "high";
  pen.drawImage(video, 0, 0, canvas.width, canvas.height);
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
