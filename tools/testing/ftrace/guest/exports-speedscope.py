# SPDX-License-Identifier: GPL-2.0
"""Has speedscope load each file and save it in its own format, and checks what it saved."""
import base64
import hashlib
import json
import os
import queue
import shutil
import signal
import subprocess
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from exports import PATHS, Timeline, equal
from job import TOP, need
from outside import Guest

VERSION = "1.25.0"
SHA512 = "cpf9HWTZf1ijLXBJrk87Ve/54tnYx6rlf0gUThvn3ook6h63hLXVOQiMf44PT+XoV503cPfvfiT5gP5vojp6Ag=="
PATIENCE = 600

CHROMIUM = ["chromium", "--headless", "--disable-gpu", "--enable-unsafe-swiftshader",
            "--disable-quic", "--no-first-run", "--disable-background-networking",
            "--disable-component-update", "--disable-sync"]

# Presses Ctrl-S until there is a profile to save, and posts that with any complaints.
DRIVER = b"""<script>
const complaints = [], log = console.log;
const report = saved => fetch("/", {method: "POST", body: JSON.stringify({saved, complaints})});
const giveUp = (...words) => { complaints.push(words.join(" ")); report(null); };
window.alert = window.onerror = giveUp;
console.warn = words => complaints.push(words);
console.log = (...words) => (/^Failed/.test(words[0]) ? giveUp : log)(...words);
HTMLAnchorElement.prototype.click = () => {};
URL.createObjectURL = blob => { blob.text().then(text => report(JSON.parse(text))); return ""; };
setInterval(() => dispatchEvent(new KeyboardEvent("keydown", {key: "s", ctrlKey: true})), 500);
</script>"""


def speedscope_files() -> dict[str, bytes]:
    package = TOP / f"build/speedscope-{VERSION}.tgz"
    if not package.exists():
        if not shutil.which("npm"):
            need(["npm"])
        subprocess.run(["npm", "pack", "--silent", f"speedscope@{VERSION}"], cwd=package.parent,
                       stdout=subprocess.DEVNULL, check=True)
    equal(f"the hash of {package}",
          base64.b64encode(hashlib.sha512(package.read_bytes()).digest()).decode(), SHA512)
    with tarfile.open(package) as archive:
        return {f"/{Path(member.name).name}": archive.extractfile(member).read()
                for member in archive if member.isfile() and "/dist/release/" in member.name}


def load(name: str, data: bytes) -> dict[str, Any]:
    files = {**speedscope_files(), f"/{name}": data}
    files["/index.html"] = files["/index.html"].replace(b"<body>", b"<body>" + DRIVER)
    reports: queue.Queue[bytes] = queue.Queue()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200 if self.path in files else 404)
            self.end_headers()
            self.wfile.write(files.get(self.path, b""))

        def do_POST(self) -> None:
            reports.put(self.rfile.read(int(self.headers["Content-Length"])))

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, \
            TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = f"http://127.0.0.1:{server.server_port}/index.html#profileURL=/{name}"
        with subprocess.Popen([*CHROMIUM, *["--no-sandbox"] * (os.geteuid() == 0),
                               f"--user-data-dir={profile}", page], start_new_session=True,
                              stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as browser:
            try:
                report = json.loads(reports.get(timeout=PATIENCE))
            finally:
                os.killpg(browser.pid, signal.SIGKILL)
                server.shutdown()
    equal(f"speedscope's complaints about {name}", report["complaints"][:1], [])
    return report["saved"]


def paths_of(saved: dict[str, Any]) -> list[str]:
    """Each call as "outer;inner", without the arguments that speedscope adds to a name."""
    names = [frame["name"].partition(' {"')[0] for frame in saved["shared"]["frames"]]
    paths, stack = [], []
    for event in (event for profile in saved["profiles"] for event in profile["events"]):
        if event["type"] == "O":
            stack.append(names[event["frame"]])
            paths.append(";".join(stack))
        else:
            stack.pop()
    return paths


def operate(guest: Guest) -> None:
    tree, whole, folded = map(guest.receive, ("tree.json", "whole.json", "folded"))

    saved = load("trace.json", tree)
    equal("calls", paths_of(saved), 2 * PATHS)
    equal("tasks", [profile["name"].partition(" (pid")[0] for profile in saved["profiles"]],
          ['a"b;c\n\\xff'])

    timeline = Timeline(whole)
    assert timeline.lost and len(timeline.returned) < len(timeline.slices), "nothing is missing"
    equal("calls", sorted(paths_of(load("trace.json", whole))), sorted(timeline.paths))

    saved = load("folded", folded)
    paths = [path.split(";", 1) for path in paths_of(saved)]
    equal("tasks", len({path[0] for path in paths}), 1)
    equal("paths", {path[1] for path in paths if path[1:]}, set(PATHS))
    equal("the total", saved["profiles"][0]["endValue"],
          sum(int(line.rpartition(b" ")[2]) for line in folded.splitlines()))
