// The loops behind vision.pixels, which NumPy alone runs several times slower. Each fills the picture `to`.
// A pixel's centre has whole coordinates, as in OpenCV.

/** @typedef {{data: Uint8Array, shape: number[]}} Picture  Its shape is height, width and, unless grey, channels. */

/** Weights are in 1024ths, so that the sums are of integers. */
const ONE = 1024;
/** Over so few pixels, a warp's perspective can be taken for even steps. */
const RUN = 8;

/**
 * Bilinear. Outside the picture lies the `border` colour, or else its nearest pixel.
 * @param {Picture} from @param {Picture} to @param {{data: Float64Array}} toSource @param {{data: Uint8Array}} [border]
 */
export function warp(from, to, toSource, border) {
  // Plain constants, and no destructuring, let the compiler keep these in registers.
  const height = from.shape[0] | 0, width = from.shape[1] | 0, channels = (from.shape[2] ?? 1) | 0;
  const rows = to.shape[0] | 0, columns = to.shape[1] | 0, stride = width * channels;
  const source = from.data, out = to.data, m = toSource.data;
  const words = new DataView(source.buffer, source.byteOffset, source.length);
  const a = m[0], d = m[3], g = m[6];
  for (let row = 0, at = 0; row < rows; row++) {
    const startX = m[1] * row + m[2], startY = m[4] * row + m[5], startDepth = m[7] * row + m[8];
    for (let column = 0; column < columns; column += RUN) {
      const count = Math.min(RUN, columns - column), end = column + count;
      const scale = 1 / (g * column + startDepth), endScale = 1 / (g * end + startDepth);
      const x = (a * column + startX) * scale, y = (d * column + startY) * scale;
      const endX = (a * end + startX) * endScale, endY = (d * end + startY) * endScale;
      const stepX = (endX - x) / count, stepY = (endY - y) / count;
      if (channels === 3 && Math.min(x, y, endX, endY) > 1 && Math.max(x, endX) < width - 2 && Math.max(y, endY) < height - 2)
        sampleInside(words, stride, fixed(x), fixed(y), fixed(stepX), fixed(stepY), out, at, count);
      else
        for (let k = 0; k < count; k++)
          sampleAnywhere(source, width, height, channels, x + k * stepX, y + k * stepY, border?.data, out, at + k * channels);
      at += count * channels;
    }
  }
}

/** In 65536ths. @param {number} value */
const fixed = (value) => (value * 65536) | 0;

/**
 * A run of BGR pixels, well inside the picture.
 * @type {(words: DataView, stride: number, x: number, y: number, stepX: number, stepY: number, out: Uint8Array,
 *   at: number, count: number) => void}
 */
const sampleInside = (words, stride, x, y, stepX, stepY, out, at, count) => {
  for (let k = 0; k < count; k++, x = (x + stepX) | 0, y = (y + stepY) | 0, at = (at + 3) | 0) {
    const right = (x >> 8) & 255, top = (Math.imul(y >> 16, stride) + Math.imul(x >> 16, 3)) | 0, low = (top + stride) | 0;
    const upper = mixed(words.getInt32(top, true), words.getInt32((top + 3) | 0, true), right);
    const lower = mixed(words.getInt32(low, true), words.getInt32((low + 3) | 0, true), right);
    const bgr = mixed(upper, lower, (y >> 8) & 255);
    out[at] = bgr;
    out[(at + 1) | 0] = bgr >> 8;
    out[(at + 2) | 0] = bgr >> 16;
  }
};

/** Two BGR pixels, each in the low bytes of a word, with `share` 256ths of the second. Blue and red go in one sum. @type {(one: number, other: number, share: number) => number} */
const mixed = (one, other, share) =>
  (((Math.imul(one & 0xff00ff, 256 - share) + Math.imul(other & 0xff00ff, share) + 0x800080) >> 8) & 0xff00ff) |
  (((Math.imul(one & 0xff00, 256 - share) + Math.imul(other & 0xff00, share) + 0x8000) >> 8) & 0xff00);

/**
 * The slower way, for near the edge and for pictures that are not BGR.
 * @type {(source: Uint8Array, width: number, height: number, channels: number, x: number, y: number,
 *   border: Uint8Array | undefined, out: Uint8Array, at: number) => void}
 */
const sampleAnywhere = (source, width, height, channels, x, y, border, out, at) => {
  const fineX = (clamp(x, -2, width) * ONE) | 0, fineY = (clamp(y, -2, height) * ONE) | 0;
  const left = fineX >> 10, top = fineY >> 10;
  const a = place(left, top, width, height, border), b = place(left + 1, top, width, height, border);
  const c = place(left, top + 1, width, height, border), d = place(left + 1, top + 1, width, height, border);
  for (let k = 0; k < channels; k++) {
    const outside = border ? border[k] : 0;
    out[at + k] = blend(a < 0 ? outside : source[a * channels + k], b < 0 ? outside : source[b * channels + k],
      c < 0 ? outside : source[c * channels + k], d < 0 ? outside : source[d * channels + k],
      fineX & (ONE - 1), fineY & (ONE - 1));
  }
};

/** A pixel's number, or -1 for the border. @type {(x: number, y: number, width: number, height: number, border: unknown) => number} */
const place = (x, y, width, height, border) =>
  border && (x < 0 || y < 0 || x >= width || y >= height) ? -1 : clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1);

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @type {(topLeft: number, topRight: number, lowLeft: number, lowRight: number, right: number, down: number) => number} */
const blend = (topLeft, topRight, lowLeft, lowRight, right, down) => {
  const top = (topLeft << 10) + Math.imul(topRight - topLeft, right);
  const low = (lowLeft << 10) + Math.imul(lowRight - lowLeft, right);
  return ((top << 10) + Math.imul(low - top, down) + (ONE * ONE) / 2) >> 20;
};

/** @typedef {{taps: number, places: Int32Array, weights: Float64Array}} Filter  For each new pixel, `taps` old ones. */

/** @param {number} count @param {number} taps @param {(pixel: number, tap: number) => number[]} placeAndWeight */
function filter(count, taps, placeAndWeight) {
  const made = { taps, places: new Int32Array(count * taps), weights: new Float64Array(count * taps) };
  for (let k = 0; k < count * taps; k++) [made.places[k], made.weights[k]] = placeAndWeight(Math.floor(k / taps), k % taps);
  return made;
}

/** Filters down the picture and then across it, a row at a time. @param {Picture} from @param {Picture} to @param {Filter} down @param {Filter} across */
function separable(from, to, down, across) {
  const channels = (from.shape[2] ?? 1) | 0, stride = from.shape[1] * channels, rows = to.shape[0], columns = to.shape[1];
  const source = from.data, out = to.data, line = new Float64Array(stride);
  const taps = across.taps, places = across.places.map((place) => place * channels), weights = across.weights;
  for (let row = 0, at = 0; row < rows; row++) {
    line.fill(0);
    for (let tap = row * down.taps; tap < (row + 1) * down.taps; tap++) {
      const start = down.places[tap] * stride, weight = down.weights[tap];
      if (weight) for (let k = 0; k < stride; k++) line[k] += weight * source[start + k];
    }
    for (let first = 0; first < columns * taps; first += taps) {
      for (let channel = 0; channel < channels; channel++) {
        let sum = 0.5;
        for (let tap = first; tap < first + taps; tap++) sum += weights[tap] * line[places[tap] + channel];
        out[at++] = sum;
      }
    }
  }
}

/** The usual case of `average`. @param {Picture} from @param {Picture} to */
function halve(from, to) {
  const channels = (from.shape[2] ?? 1) | 0, stride = from.shape[1] * channels, source = from.data, out = to.data;
  for (let row = 0; row < to.shape[0]; row++) {
    for (let channel = 0; channel < channels; channel++) {
      let at = row * (stride >> 1) + channel;
      for (let top = 2 * row * stride + channel, end = top + stride; top < end; top += 2 * channels, at += channels)
        out[at] = (source[top] + source[top + channels] + source[top + stride] + source[top + stride + channels] + 2) >> 2;
    }
  }
}

/** Each new pixel is the mean of those that it covers. @param {Picture} from @param {Picture} to */
export function average(from, to) {
  if (from.shape[0] === 2 * to.shape[0] && from.shape[1] === 2 * to.shape[1]) return halve(from, to);
  const [down, across] = [0, 1].map((axis) => {
    const [old, step] = [from.shape[axis], from.shape[axis] / to.shape[axis]];
    return filter(to.shape[axis], Number.isInteger(step) ? step : Math.ceil(step) + 1, (pixel, tap) => {
      const place = Math.floor(pixel * step) + tap;
      const covered = Math.min(place + 1, (pixel + 1) * step) - Math.max(place, pixel * step);
      return [Math.min(place, old - 1), Math.max(covered, 0) / step];
    });
  });
  separable(from, to, down, across);
}

/** Gaussian, with the picture mirrored at its edges. @param {Picture} from @param {Picture} to @param {number} sigma */
export function blur(from, to, sigma) {
  const reach = Math.round(sigma * 6 + 1) >> 1;
  const bell = Array.from({ length: 2 * reach + 1 }, (_, tap) => Math.exp(-((tap - reach) ** 2) / (2 * sigma ** 2)));
  const total = bell.reduce((sum, weight) => sum + weight);
  const [down, across] = [0, 1].map((axis) => filter(from.shape[axis], bell.length, (pixel, tap) => {
    const last = from.shape[axis] - 1;
    return [Math.max(last - Math.abs(last - Math.abs(pixel + tap - reach)), 0), bell[tap] / total];
  }));
  separable(from, to, down, across);
}

/** Undoes a PNG's filters in place. Each row opens with its filter's number. @param {Picture} rows @param {number} channels */
export function unfilter({ data, shape: [height, stride] }, channels) {
  for (let row = 0; row < height; row++) {
    const kind = data[row * stride];
    for (let column = 1, at = row * stride + 1; column < stride; column++, at++) {
      const left = column > channels ? data[at - channels] : 0;
      const up = row ? data[at - stride] : 0;
      if (kind === 1) data[at] += left;
      else if (kind === 2) data[at] += up;
      else if (kind === 3) data[at] += (left + up) >> 1;
      else if (kind === 4) data[at] += paeth(left, up, row && column > channels ? data[at - stride - channels] : 0);
    }
  }
}

/** @param {number} left @param {number} up @param {number} corner */
function paeth(left, up, corner) {
  const fromLeft = Math.abs(up - corner), fromUp = Math.abs(left - corner), fromCorner = Math.abs(left + up - 2 * corner);
  if (fromLeft <= fromUp && fromLeft <= fromCorner) return left;
  return fromUp <= fromCorner ? up : corner;
}
