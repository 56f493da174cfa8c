"""A throw-away `shrinkage lab` on the loopback address, and a headless Chromium to drive it."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

from shrinkage.course.lessons import plain_notebook

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--no-first-run"]
PATIENCE_MS = 120_000
expect.set_options(timeout=30_000)  # one setting for the whole process


def find_chromium():
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def write_notebook(path, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(plain_notebook(cells), path)


def _listening(runtime):
    """The server's record, once it takes connections. It writes its files a little before that."""
    if list(runtime.glob("jpserver-*-open.html")):
        record = json.loads(next(runtime.glob("jpserver-*.json")).read_bytes())
        with suppress(ConnectionError):
            socket.create_connection((record["hostname"], record["port"])).close()
            return record
    return None


@contextmanager
def jupyterlab(folder, home=None):
    """Serve the course from a folder. Yields the server's record: `url`, `token`, `hostname`.

    Jupyter keeps its settings and signatures in `home`, by default a new folder.
    """
    with tempfile.TemporaryDirectory() as scratch, Path(scratch, "log").open("w") as log:
        home = str(home or scratch)
        places = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"], home)
        command = [sys.executable, "-m", "shrinkage", "lab", str(folder)]
        server = subprocess.Popen(
            [*command, "--no-browser", "--port", "0", "--expose-app-in-browser"],
            env=os.environ | places | {"JUPYTER_RUNTIME_DIR": scratch},
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        try:
            deadline = time.monotonic() + PATIENCE_MS / 1000
            while not (record := _listening(Path(scratch))):
                assert server.poll() is None, Path(log.name).read_text()
                assert time.monotonic() < deadline, "JupyterLab did not start"
                time.sleep(0.1)
            yield record | {"process": server, "log": Path(log.name)}
        finally:
            server.terminate()
            server.wait(60)


@contextmanager
def chromium(width=1400, height=900, **options):
    """A page that reaches only this machine. `page.outside` lists what else it asked for."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        page = browser.new_page(viewport={"width": width, "height": height}, **options)
        page.set_default_timeout(PATIENCE_MS)
        page.outside = []

        def refuse(route):
            page.outside.append(route.request.url)
            route.abort()

        page.route(re.compile(r"^https?://(?!(127\.0\.0\.1|localhost)[:/])"), refuse)
        try:
            yield page
        finally:
            browser.close()


def open_notebook(page, server, name):
    page.goto(f"{server['url']}lab/tree/{name}?reset&token={server['token']}")
    wait_until_idle(page)


def wait_until_idle(page):
    """Until the open notebook has a kernel, and no cell is running or waiting to."""
    page.wait_for_function("""() => {
      const panel = window.jupyterapp?.shell.currentWidget;
      return panel?.sessionContext?.session?.kernel?.status === "idle"
        && panel.content.widgets.every((cell) => cell.model.executionState !== "running");
    }""")


def choose(page, menu, item):
    """Click through the menu bar."""
    page.locator(".lm-MenuBar-item").get_by_text(menu, exact=True).click()
    page.locator(".lm-Menu-item").get_by_text(item, exact=True).click()


def run_all(page):
    choose(page, "Run", "Run All Cells")
    wait_until_idle(page)


def command(page, name, **arguments):
    """Run one of JupyterLab's commands, such as `notebook:run-all-cells`, to its end."""
    script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
    page.evaluate(script, [name, arguments])


def settled_box(page, locator):
    """Scroll to something until it stays put: cells take their true height only once in view."""
    page.keyboard.press("Shift")  # any key ends the hold on the reader's place after Run All
    box, before = {}, None
    while box != before:
        locator.evaluate("(node) => node.scrollIntoView({block: 'center'})")
        page.wait_for_timeout(350)
        before, box = box, locator.bounding_box()
    return box


def explorers(page):
    return page.locator(".shrinkage-explorer")


def peak_megabytes(process):
    """The most resident memory that a process has held. For the benchmarks, on Linux."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024
