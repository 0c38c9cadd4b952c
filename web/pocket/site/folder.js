// Python's data folder. It lives in Emscripten's file system, in memory, and is stored in the database.
// A file's bytes are fetched only when they are read, so years of photos take no memory.
import { read, takeOver, write } from "./database.js";

/** @typedef {{size: number, mtime: number} | null} Entry  A file, or null for a folder. */

const INPUT_OUTPUT_ERROR = 29;

export class Folder {
  /** What the database holds, by path. @type {Map<string, Entry>} */
  listing = new Map();
  /** The right to write. Empty on a phone too full to take it. */
  token = "";

  /**
   * @param {any} FS @param {string} path
   * @param {(key: string) => Uint8Array | undefined} fetchStored  Waits for a file's stored bytes.
   */
  constructor(FS, path, fetchStored) {
    this.FS = FS;
    this.path = path;
    this.fetchStored = fetchStored;
    FS.mkdir(path);
    // A clock that a browser has coarsened could not tell that a file has been written to again.
    const operations = FS.filesystems.MEMFS.ops_table.file.stream;
    const { write: writeInMemory } = operations;
    operations.write = (/** @type {any} */ stream, /** @type {unknown[]} */ ...rest) => {
      const written = writeInMemory(stream, ...rest);
      stream.node.storedAs = undefined;
      return written;
    };
  }

  /** Makes the folder what the database holds, dropping any change that was not stored. */
  async load() {
    const { FS } = this;
    this.token = await takeOver().catch(() => "");
    this.listing = (await read("listing")) ?? new Map();
    for (const [path, node] of [...this.nodes()].reverse()) FS.isDir(node.mode) ? FS.rmdir(path) : FS.unlink(path);
    for (const [path, entry] of this.listing) {
      if (entry) this.release(Object.assign(FS.create(path), { usedBytes: entry.size, mtime: entry.mtime }), path);
      else FS.mkdir(path);
    }
  }

  /** Stores what has changed, together with `notes`, as one transaction. Gives whether anything had. */
  async save(/** @type {Map<string, unknown>} */ notes) {
    const [nodes, changes] = [new Map(this.nodes()), new Map()];
    /** @type {Map<string, Entry>} */
    const listing = new Map();
    for (const path of this.listing.keys()) if (!nodes.has(path)) changes.set(path, undefined);
    for (const [path, node] of nodes) {
      const isFile = this.FS.isFile(node.mode);
      listing.set(path, isFile ? { size: node.usedBytes, mtime: node.mtime } : null);
      const isTouched = node.storedAs !== path || node.mtime !== this.listing.get(path)?.mtime;
      if (isFile && isTouched) changes.set(path, node.contents.slice(0, node.usedBytes));
    }
    if (changes.size) {
      await write(this.token, new Map([...changes, ...notes, ["listing", listing]]));
      this.listing = listing;
    }
    for (const [path, node] of nodes) {
      // The databases are at the top, and nearly every request reads them.
      const isWanted = path.lastIndexOf("/") === this.path.length;
      if (changes.has(path) || (node.isInMemory && !isWanted)) this.release(node, path, isWanted ? node.contents : undefined);
    }
    return changes.size > 0;
  }

  /** Marks a file as stored, and lets go of its bytes. @param {any} node @param {string} path @param {Uint8Array} [kept] */
  release(node, path, kept) {
    let bytes = kept;
    Object.assign(node, { storedAs: path, isInMemory: Boolean(kept) });
    Object.defineProperty(node, "contents", {
      configurable: true,
      get: () => {
        bytes ??= this.fetchStored(path);
        if (!bytes) throw new this.FS.ErrnoError(INPUT_OUTPUT_ERROR);
        node.isInMemory = true;
        return bytes;
      },
      set(changed) {
        bytes = changed;
        node.storedAs = undefined;
      },
    });
  }

  /** Each folder comes before what it holds. @returns {Generator<[string, any]>} */
  *nodes(path = this.path, folder = this.FS.lookupPath(path).node) {
    for (const [name, node] of Object.entries(folder.contents)) {
      yield [`${path}/${name}`, node];
      if (this.FS.isDir(node.mode)) yield* this.nodes(`${path}/${name}`, node);
    }
  }
}
