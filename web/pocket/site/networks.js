// Runs the ONNX models. The recogniser calls them synchronously and ONNX Runtime's published API is
// asynchronous, so this uses the WebAssembly module beneath it, whose version is pinned for that reason.

/** @typedef {{data: Uint8Array | Float32Array, shape: number[]}} Tensor */

const [FLOAT32, UINT8] = [1, 2];
const [ALL_OPTIMISATIONS, ONLY_ERRORS, IN_MEMORY] = [99, 3, 1];

/** @param {(path: string) => Uint8Array} readFile */
export async function loadNetworks(readFile) {
  const { default: start } = await import(new URL("runtime/ort-wasm-simd-threaded.mjs", import.meta.url).href);
  const ort = await start({ numThreads: 1 });
  ort._OrtInit(1, ONLY_ERRORS);
  /** @type {Map<string, {session: number, outputName: number}>} */
  const opened = new Map();
  /** What to free at the next call. @type {(() => void)[]} */
  const releases = [];

  /** The address of a copy in the module's memory. @param {ArrayBufferView} view */
  function copied(view) {
    const address = ort._malloc(view.byteLength || 1);
    if (!address) throw new Error("ONNX Runtime is out of memory");
    ort.HEAPU8.set(new Uint8Array(view.buffer, view.byteOffset, view.byteLength), address);
    releases.push(() => ort._free(address));
    return address;
  }
  const words = (/** @type {number[]} */ values) => copied(Uint32Array.from(values));
  const wordsAt = (/** @type {number} */ address, /** @type {number} */ count) =>
    /** @type {number[]} */ ([...ort.HEAPU32.subarray(address / 4, address / 4 + count)]);

  /** @param {unknown} worked */
  function check(worked) {
    if (worked) return;
    const error = words([0, 0]);
    ort._OrtGetLastError(error, error + 4);
    throw new Error(ort.UTF8ToString(wordsAt(error, 2)[1]));
  }

  /** @param {string} path */
  function open(path) {
    const model = readFile(path);
    const options = ort._OrtCreateSessionOptions(ALL_OPTIMISATIONS, false, false, 0, false, 0, 0, ONLY_ERRORS, 0, 0);
    const session = ort._OrtCreateSession(copied(model), model.length, options);
    ort._OrtReleaseSessionOptions(options);
    check(session);
    const out = words([0, 0]);
    ort._OrtGetInputOutputCount(session, out, out + 4);
    // The outputs are numbered on from the inputs.
    ort._OrtGetInputOutputMetadata(session, wordsAt(out, 1)[0], out, out + 4);
    const network = { session, outputName: wordsAt(out, 1)[0] };
    opened.set(path, network);
    return network;
  }

  /** @param {Tensor} input */
  function tensor({ data, shape }) {
    const type = data instanceof Float32Array ? FLOAT32 : UINT8;
    const made = ort._OrtCreateTensor(type, copied(data), data.byteLength, words(shape), shape.length, IN_MEMORY);
    check(made);
    releases.push(() => ort._OrtReleaseTensor(made));
    return made;
  }

  /** Gives the model's first output, which lasts until the next call. @param {string} path @param {string} names @param {Tensor[]} inputs */
  return (path, names, ...inputs) => {
    for (const release of releases.splice(0).reverse()) release();
    const { session, outputName } = opened.get(path) ?? open(path);
    const inputNames = words(names.split(" ").map((name) => copied(new TextEncoder().encode(`${name}\0`))));
    const [tensors, out] = [words(inputs.map(tensor)), words([0, 0, 0, 0])];
    check(ort._OrtRun(session, inputNames, tensors, inputs.length, words([outputName]), 1, out, 0) === 0);
    const [output] = wordsAt(out, 1);
    releases.push(() => ort._OrtReleaseTensor(output));
    check(ort._OrtGetTensorData(output, out, out + 4, out + 8, out + 12) === 0);
    const [, values, sides, rank] = wordsAt(out, 4);
    const shape = wordsAt(sides, rank);
    ort._OrtFree(sides);
    const count = shape.reduce((product, side) => product * side, 1);
    return { shape, values: new Float32Array(ort.HEAPU8.buffer, values, count) };
  };
}
