"""The set-up in `hub/`, running on loopback with real accounts and passwords.

The accounts are made in a copy of /etc that only the hub sees, so the machine is left as it was.
That takes root and a mount namespace.
"""

import os
import shlex
import shutil
import socket
import stat
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import requests

from shrinkage.course.lessons import ROOT


def obstacle():
    """Why no hub can be run here, or None."""
    if sys.platform != "linux" or os.geteuid() != 0:
        return "A hub with real accounts needs root on Linux."
    if not shutil.which("configurable-http-proxy"):
        return "A hub needs configurable-http-proxy on the PATH."
    if subprocess.run(["unshare", "--mount", "true"], capture_output=True, check=False).returncode:
        return "This machine allows no mount namespace."
    return None


def _free_ports(count):
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [each.getsockname()[1] for each in sockets]


def _within_reach(scratch):
    """Mounts that let the test's accounts run this Python, even from beneath a private folder."""
    needed = sorted({Path(path).resolve() for path in (sys.base_prefix, sys.prefix, ROOT)})
    closed = {
        up
        for path in needed
        for up in (path, *path.parents)
        if not up.stat().st_mode & stat.S_IXOTH
    }
    for j, path in enumerate(needed):
        yield ["mount", "--mkdir", "--bind", path, scratch / f"kept{j}"]
    for folder in sorted(closed):
        yield ["mount", "--mkdir", "-t", "tmpfs", "-o", "mode=755", "tmpfs", folder]
    for j, path in enumerate(needed):
        yield ["mount", "--mkdir", "--bind", scratch / f"kept{j}", path]


@contextmanager
def jupyterhub(names, before=(), settings=""):
    """Enrol the names, run the `before` commands, and serve with further lines of `settings`."""
    with tempfile.TemporaryDirectory(dir="/tmp", prefix="") as folder:
        scratch, (port, hub_port, proxy_port) = Path(folder), _free_ports(3)
        scratch.chmod(0o755)
        (scratch / "config.py").write_text(
            f"load_subconfig({str(ROOT / 'hub/jupyterhub_config.py')!r})\n"
            f"c.JupyterHub.bind_url = c.JupyterHub.bind_url.replace('8000', '{port}')\n"
            f"c.JupyterHub.hub_port = {hub_port}\n"
            f"c.ConfigurableHTTPProxy.api_url = 'http://127.0.0.1:{proxy_port}'\n{settings}\n"
        )
        steps = [
            ["cp", "-a", "/etc", "etc"],
            ["mount", "--bind", "etc", "/etc"],
            *_within_reach(scratch),
            ["useradd", "--defaults", "--base-dir", scratch],
        ]
        enrol = shlex.join(["sh", str(ROOT / "hub/enrol.sh"), *names])
        serve = shlex.join([sys.executable, "-m", "jupyterhub", "-f", "config.py"])
        script = [shlex.join(map(str, step)) for step in steps]
        script += [f"{enrol} > passwords.csv", *before, f"exec {serve}"]
        with (scratch / "log").open("w") as log:
            command = ["unshare", "--mount", "sh", "-ec", "\n".join(script)]
            process = psutil.Popen(command, cwd=scratch, stdout=log, stderr=log)
        url, direct = f"http://127.0.0.1:{port}", requests.Session()
        direct.trust_env = False
        try:
            deadline = time.monotonic() + 120
            while "JupyterHub is now running" not in (said := (scratch / "log").read_text()):
                assert process.poll() is None and time.monotonic() < deadline, said
                time.sleep(0.2)
            lines = (scratch / "passwords.csv").read_text().split()
            passwords = dict(line.split(",") for line in lines)
            yield SimpleNamespace(
                url=url, homes=scratch, passwords=passwords, process=process, http=direct
            )
        finally:
            family = [process, *process.children(recursive=True)] if process.is_running() else []
            for member in family:
                with suppress(psutil.NoSuchProcess):
                    member.kill()
            psutil.wait_procs(family, 10)


def learners_servers(hub):
    """Their processes. One may end while it is being looked at."""
    servers = []
    for child in hub.process.children():
        with suppress(psutil.NoSuchProcess):
            if "--hub" in child.cmdline():
                servers.append(child)
    return servers
