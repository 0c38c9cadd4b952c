"""A host for the built site, and browsers that can be killed. The benchmark uses these too."""

import base64
import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Error, Playwright

#: Seconds. Long, because it is only ever waited out by a test that fails.
PATIENCE = 120
#: Where the site lies on its host, as on GitHub Pages.
FOLDER = "/tanteo/"
_QUIET = ("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update")
#: What every script may use: the app's window, and a request to the app.
_PRELUDE = """
const app = document.querySelector("iframe")?.contentWindow;
const bytesOf = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const textOf = (blob) => new Promise((done) => Object.assign(new FileReader(), {
  onload: ({ target }) => done(target.result.split(",").at(-1)) }).readAsDataURL(blob));
"""
_REQUEST = """
const [path, json, files] = given;
let options = json && { body: JSON.stringify(json), headers: { "Content-Type": "application/json" } };
if (files) {
  options = { body: new FormData() };
  for (const [name, value] of Object.entries(json ?? {})) options.body.append(name, value);
  for (const [name, text] of Object.entries(files))
    options.body.append(name, new Blob([bytesOf(text)]), name);
}
const response = await fetch(`app${path}`, options ? { method: "POST", ...options } : {});
return [response.status, await textOf(await response.blob())];
"""
_PROBE = b"""
import { startPython } from "./python.js";
self.onmessage = async ({ data: [code, files] }) => {
  const python = await startPython();
  for (const [name, bytes] of files) python.FS.writeFile(`/tmp/${name}`, bytes);
  python.runPythonAsync(code)
    .then((value) => postMessage({ value }), (why) => postMessage({ error: `${why}` }));
};
"""
_ASK_PROBE = """
const probe = new Worker("probe.js", { type: "module" });
probe.postMessage([given[0], Object.entries(given[1]).map(([name, text]) => [name, bytesOf(text)])]);
const { hear } = await import(`${location.href}questions.js`);
return new Promise((done) => (probe.onmessage = ({ data }) => (data.question ? hear : done)(data)))
  .finally(() => probe.terminate());
"""


def encoded(data: bytes) -> str:
    return base64.b64encode(data).decode()


class _Handler(SimpleHTTPRequestHandler):
    server: "Host"

    def do_GET(self) -> None:
        self.server.asked.append(self.path)
        name = self.path.removeprefix(FOLDER)
        if not self.server.is_reachable:
            return  # The connection closes with no answer.
        if name not in self.server.replaced:
            self.path = f"/{name}" if self.path.startswith(FOLDER) else "/nothing"
            super().do_GET()
            return
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(name))
        self.end_headers()
        self.wfile.write(self.server.replaced[name])

    def log_message(self, *_details: Any) -> None:
        pass


class Host(ThreadingHTTPServer):
    """Serves a folder on loopback. `replaced` holds files to serve in the place of its own."""

    def __init__(self, site: Path) -> None:
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=str(site)))
        self.url = f"http://127.0.0.1:{self.server_port}{FOLDER}"
        self.asked: list[str] = []
        self.replaced: dict[str, bytes] = {}
        self.is_reachable = True
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_error: object) -> None:
        self.shutdown()
        self.server_close()


class Phone:
    """A browser with its own storage in `home`, which outlives `kill`."""

    def __init__(self, home: Path) -> None:
        self.home = home
        #: Uncaught errors, and every address that a page asked for. Only Chromium tells these.
        self.faults: list[str] = []
        self.asked: list[str] = []

    def start(self, url: str) -> None:
        raise NotImplementedError

    def processes(self) -> list[psutil.Process]:
        raise NotImplementedError

    def _evaluate(self, body: str) -> str | None:
        raise NotImplementedError

    def kill(self) -> None:
        """With no chance to save anything, as when a phone needs the memory."""
        processes = self.processes()
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(processes, 0.5)

    def run(self, script: str, *given: object) -> Any:
        """Runs the body of an async function in the shell. Gives None if the page went away meanwhile."""
        work = f"(async (given) => {{ {_PRELUDE} {script} }})({json.dumps(given)})"
        caught = ".then((value) => ({ value }), (error) => ({ error: `${error} ${error.stack}` }))"
        result = json.loads(self._evaluate(f"return JSON.stringify(await {work}{caught})") or "{}")
        if "error" in result:
            raise AssertionError(result["error"])
        return result.get("value")

    def until(self, script: str, *given: object) -> Any:
        deadline = time.monotonic() + PATIENCE
        while not (value := self.run(script, *given)):
            if time.monotonic() > deadline:
                shown = self.run("return [document, app?.document].map((each) => each?.body?.innerText)")
                raise AssertionError(f"Waited for {script} {str(given)[:200]}. The screen says: {shown}")
            time.sleep(0.05)
        return value

    def until_shown(self) -> None:
        self.until("return app?.document.querySelector('#app > *') && true")

    def python(self, host: Host, code: str, **files: bytes) -> Any:
        """Runs code in a second Python of the site's, with the files in /tmp. Its last line gives JSON."""
        host.replaced["probe.js"] = _PROBE
        answer = self.run(_ASK_PROBE, code, {name: encoded(data) for name, data in files.items()})
        assert "error" not in answer, answer["error"]
        return json.loads(answer["value"])

    def request(self, path: str, body: object = None, **files: bytes) -> tuple[int, bytes]:
        """A GET, or with a body or files a POST."""
        status, answer = self.run(_REQUEST, path, body, {k: encoded(v) for k, v in files.items()} or None)
        return status, base64.b64decode(answer)

    def json(self, path: str, body: object = None, **files: bytes) -> Any:
        status, answer = self.request(path, body, **files)
        assert status < 300, answer
        return json.loads(answer)


class Chromium(Phone):
    def __init__(self, home: Path, playwright: Playwright, program: str, *flags: str) -> None:
        super().__init__(home)
        self._launch = partial(
            playwright.chromium.launch_persistent_context,
            home,
            executable_path=program,
            args=[*_QUIET, *flags],
        )

    def launch(self, locale: str = "en-GB") -> None:
        self.context = self._launch(viewport={"width": 390, "height": 800}, locale=locale)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.on("weberror", lambda fault: self.faults.append(str(fault.error.stack)))
        self.context.on("request", lambda request: self.asked.append(request.url))
        self.page = self.context.pages[0]

    def start(self, url: str) -> None:
        self.launch()
        self.page.goto(url, wait_until="commit")

    def processes(self) -> list[psutil.Process]:
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if f"--user-data-dir={self.home}" in child.cmdline():
                    return [child, *child.children(recursive=True)]
        return []

    def _evaluate(self, body: str) -> str | None:
        try:
            return str(self.page.evaluate(f"async () => {{ {body} }}"))
        except Error as error:
            if "context was destroyed" not in error.message:
                raise
            return None


class WebKit(Phone):
    def __init__(self, home: Path, display: str) -> None:
        super().__init__(home)
        self._environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "LANG": "C.UTF-8",
            "DISPLAY": display,
        }
        self._environment |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        self._window: subprocess.Popen[str] | None = None

    def start(self, url: str) -> None:
        command = [sys.executable, str(Path(__file__).with_name("webkit_window.py"))]
        pipe = subprocess.PIPE
        self._window = subprocess.Popen(command, env=self._environment, stdin=pipe, stdout=pipe, text=True)
        self._order("open", url)

    def processes(self) -> list[psutil.Process]:
        if self._window is None or self._window.poll() is not None:
            return []
        window = psutil.Process(self._window.pid)
        return [window, *window.children(recursive=True)]

    def _evaluate(self, body: str) -> str | None:
        late = f"new Promise((_, fail) => setTimeout(fail, {PATIENCE * 1000}))"
        return self._order("run", f"return Promise.race([(async () => {{ {body} }})(), {late}])")

    def _order(self, *order: str) -> str | None:
        assert self._window is not None
        assert self._window.stdout is not None
        print(json.dumps(order), file=self._window.stdin, flush=True)
        answer: str | None = json.loads(self._window.stdout.readline())
        return answer
