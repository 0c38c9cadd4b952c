// Compiles every .py file in a folder to a .pyc in its place, with Pyodide's own Python. That saves a phone
// two thirds of its start.        node compile.mjs PYODIDE_FOLDER FOLDER
// @ts-expect-error Node's types are not installed.
import { pathToFileURL } from "node:url";

const [pyodideFolder, folder] = /** @type {any} */ (globalThis).process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodideFolder}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/sources", folder);
pyodide.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for source in sorted(Path("/sources").rglob("*.py")):
    name = str(source.relative_to("/sources"))
    compile(source, f"{source}c", name, doraise=True, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)
    source.unlink()
`);
