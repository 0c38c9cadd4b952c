"""Writes the phone-alone site.        python run.py pocket DIR

All but the first page is stored as compressed *pieces*, each named by its digest, which the service worker
lists. So an update fetches only what has changed, and no cache on the way can mix two versions.
"""

import gzip
import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from importlib.metadata import distribution
from pathlib import Path

import click
from jinja2 import Environment, FileSystemLoader

from web.wording.catalogue import LANGUAGES, catalogue

Files = dict[str, bytes]

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
#: Downloads, and what is compiled from them, are kept in the Python environment for the next build.
KEPT = Path(sys.prefix) / "pocket"
#: No final release has a wheel for this Pyodide yet.
NUMPY = "numpy==2.6.0rc1"
NUMPY_BUILD = ("--python-version", "3.14", "--abi", "cp314", "--platform", "pyemscripten_2026_0_wasm32")
#: Pure Python, and copied from this environment, where run.py has installed the pinned versions.
LIBRARIES = ("babel", "blinker", "click", "flask", "itsdangerous", "jinja2", "markupsafe", "werkzeug")
_UNUSED = re.compile(
    r"/(tests|f2py|_pyinstaller|include|testing|__pycache__)/|_tests?\.cpython|\.(pyi|pxd|a|c|h)$"
    rf"|^markupsafe/_speedups|^babel/locale-data/(?!(root|{'|'.join(LANGUAGES)})\.dat|LICENSE)|^\.\."
    r"|\.dist-info/(RECORD|INSTALLER|REQUESTED)"
)
#: Pages of 64 KiB. ONNX Runtime would reserve 4 GiB of shared memory, which an iPhone refuses.
_RUNTIME_MEMORY = (b"maximum:65536,shared", b"maximum:8192,shared")
_MARKER = "pieces"


def _run(*command: str | Path, folder: Path = ROOT) -> None:
    program = shutil.which(str(command[0]))
    if program is None:
        raise click.ClickException(f"Building the site needs {command[0]}: install Node 20 or newer.")
    done = subprocess.run(
        [program, *command[1:]], cwd=folder, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        raise click.ClickException(f"{Path(program).stem} failed:\n{(done.stdout + done.stderr)[-2000:]}")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def _kept(name: str, recipe: bytes, make: Callable[[Path], object]) -> Path:
    """A folder that `make` has filled, now or in an earlier build by the same recipe."""
    folder = KEPT / f"{name}-{_digest(recipe)}"
    if not folder.exists():
        click.echo(f"Preparing {name}", err=True)
        KEPT.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=KEPT) as scratch:
            part = Path(scratch, name)
            part.mkdir()
            make(part)
            if not folder.exists():  # Another build may have made it meanwhile.
                part.rename(folder)
    return folder


def _read(folder: Path, pattern: str = "**/*") -> Files:
    paths = sorted(path for path in folder.glob(pattern) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _write(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _unzipped(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _zipped(files: Files, compression: int = zipfile.ZIP_STORED) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return out.getvalue()


def _packed(files: Files) -> bytes:
    """A line of JSON with each file's size, then the files. site/python.js uses them where they lie."""
    sizes = json.dumps([[name, len(content)] for name, content in files.items()])
    return b"".join([sizes.encode(), b"\n", *files.values()])


def _from_npm() -> Path:
    def install(folder: Path) -> None:
        shutil.copy(HERE / "package.json", folder)
        _run("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", folder=folder)

    return _kept("Pyodide and ONNX Runtime", (HERE / "package.json").read_bytes(), install) / "node_modules"


def _numpy() -> Files:
    def download(folder: Path) -> None:
        options = ("--no-deps", "--only-binary", ":all:", *NUMPY_BUILD)
        _run(sys.executable, "-m", "pip", "download", *options, NUMPY, folder=folder)

    (wheel,) = _kept("NumPy", f"{NUMPY} {NUMPY_BUILD}".encode(), download).glob("*.whl")
    return _unzipped(wheel)


def _libraries() -> Files:
    listed = (file for name in LIBRARIES for file in distribution(name).files or ())
    return {file.as_posix(): file.read_binary() for file in listed if not _UNUSED.search(file.as_posix())}


def _sources() -> Files:
    found = {
        f"{package}/{name}": content
        for package in ("scorer", "vision", "web")
        for name, content in _read(ROOT / package).items()
    }
    return {name: content for name, content in found.items() if "__pycache__" not in name}


def _compiled(name: str, files: Files, pyodide: Path) -> Files:
    def compile_all(folder: Path) -> None:
        _write({path: content for path, content in files.items() if not _UNUSED.search(path)}, folder)
        _run("node", HERE / "compile.mjs", pyodide, folder)

    recipe = _packed(files) + str(pyodide).encode() + (HERE / "compile.mjs").read_bytes()
    folder = _kept(name, recipe + _UNUSED.pattern.encode(), compile_all)
    return _read(folder)


def _runtime(sources: Files) -> Iterator[tuple[str, bytes]]:
    modules = _from_npm()
    pyodide, onnx = modules / "pyodide", modules / "onnxruntime-web" / "dist"
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"):
        yield name, (pyodide / name).read_bytes()
    standard_library = _unzipped(pyodide / "python_stdlib.zip")
    yield "python_stdlib.zip", _zipped(_compiled("the standard library", standard_library, pyodide))
    yield "libraries.pack", _packed(_compiled("the libraries", _numpy() | _libraries(), pyodide))
    ours = {
        name: content for name, content in sources.items() if not re.match("web/(static|pocket/site)", name)
    }
    yield "tanteo.pack", _packed(_compiled("Tanteo", ours, pyodide))
    yield "models.pack", _packed(_read(ROOT, "models/*.onnx") | _read(ROOT, "web/static/samples/*"))

    loader = (onnx / "ort-wasm-simd-threaded.mjs").read_bytes()
    if loader.count(_RUNTIME_MEMORY[0]) != 1:
        raise click.ClickException("This ONNX Runtime sets its memory in some other way.")
    yield "ort-wasm-simd-threaded.mjs", loader.replace(*_RUNTIME_MEMORY)
    yield "ort-wasm-simd-threaded.wasm", (onnx / "ort-wasm-simd-threaded.wasm").read_bytes()


def _page(name: str, version: str = "") -> bytes:
    template = Environment(loader=FileSystemLoader(HERE / "site"), autoescape=True).get_template(name)
    languages = {code: catalogue(code).gettext for code in LANGUAGES}
    return template.render(languages=languages, version=version).encode()


def site() -> Files:
    sources, own, static = _sources(), _read(HERE / "site"), _read(ROOT / "web" / "static")
    # What a browser fetches before there is a service worker, or without asking it.
    files = {name: own[name] for name in ("install.js", "shell.css", "manifest.webmanifest")}
    files |= {name: content for name, content in static.items() if name.startswith("icon")}

    installed = files | {name: content for name, content in own.items() if name.endswith(".js")}
    installed |= {f"runtime/{name}": content for name, content in _runtime(sources)}
    installed |= {
        f"app/static/{name}": content
        for name, content in static.items()
        if not re.search(r"^samples/|\.d\.ts$", name)
    }
    installed["shell.html"] = _page("shell.html", version=_digest(_packed(installed)))
    worker = installed.pop("service-worker.js")

    pieces = {}
    for name, content in installed.items():
        files[f"{_MARKER}/{_digest(content)}"] = piece = gzip.compress(content, mtime=0)
        pieces[name] = {"digest": _digest(content), "size": len(piece)}
    files["service-worker.js"] = worker.replace(b"{ /* pieces */ }", json.dumps(pieces, indent=1).encode())
    files["index.html"] = _page("index.html")
    # The licence has whoever publishes the site offer its source.
    for pattern in ("LICENSE", "README.md", "run.py", "pyproject.toml", "requirements/*", "tanteo/**/*.py"):
        sources |= _read(ROOT, pattern)
    files["source.zip"] = _zipped(sources | _read(ROOT, "models/*.onnx"), zipfile.ZIP_DEFLATED)
    return files


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    """Write the phone-alone site into DIR, which is new, empty, or holds an earlier build."""
    if folder.exists() and any(folder.glob("[!.]*")) and not (folder / "service-worker.js").exists():
        raise click.ClickException(f"{folder} holds other files. Name a new or empty folder.")
    files = site()
    try:
        _write(files, folder)
        for piece in (folder / _MARKER).iterdir():
            if f"{_MARKER}/{piece.name}" not in files:
                piece.unlink()
    except OSError as error:
        raise click.ClickException(f"Could not write to {folder}: {error.strerror}") from error
    size = sum(len(content) for name, content in files.items() if name != "source.zip")
    click.echo(f"Wrote {folder / 'index.html'}. A phone downloads {size / 1e6:.1f} MB, once.")


if __name__ == "__main__":
    main(prog_name="python run.py pocket")
