"""A class on the hub of `hub/`: all sign in, and then all run lesson 05 at the same moment.

    uv run --dev python benchmarks/classroom.py [LEARNERS]    # as root

Each learner sends what JupyterLab's Run All sends, through the hub's proxy. There are no browsers,
since those would be on the learners' own machines.
"""

import json
import os
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import requests
import websocket

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from hub_driver import jupyterhub, learners_servers, obstacle
from jupyterlab_driver import peak_megabytes

LESSON = "05_regularization_paths.ipynb"


class Learner:
    def __init__(self, hub, name):
        """Sign in, start the server, and open the lesson with its kernel."""
        self.hub, self.http, self.headers = hub, requests.Session(), {}
        self.http.trust_env = False
        self.call("GET", "hub/login")
        credentials = {"username": name, "password": hub.passwords[name]}
        form = credentials | {"_xsrf": self.http.cookies["_xsrf"]}
        self.http.post(f"{hub.url}/hub/login", form, allow_redirects=False).raise_for_status()
        self.http.cookies.clear()
        token = self.call("POST", f"hub/api/users/{name}/tokens", {"auth": credentials}).json()
        self.headers = {"Authorization": f"token {token['token']}"}
        self.call("POST", f"hub/api/users/{name}/server")
        while not self.call("GET", f"hub/api/users/{name}").json()["servers"][""]["ready"]:
            time.sleep(2)
        self.notebook = self.call("GET", f"user/{name}/api/contents/{LESSON}").json()["content"]
        session = {"path": LESSON, "type": "notebook", "kernel": {"name": "python3"}}
        kernel = self.call("POST", f"user/{name}/api/sessions", session).json()["kernel"]["id"]
        self.address = f"{hub.url.replace('http', 'ws')}/user/{name}/api/kernels/{kernel}/channels"
        self.connect().close()  # left open while others sign in, it would miss the server's pings

    def connect(self):
        return websocket.create_connection(self.address, 600, header=self.headers)

    def call(self, method, path, body=None):
        reply = self.http.request(method, f"{self.hub.url}/{path}", headers=self.headers, json=body)
        reply.raise_for_status()
        return reply

    def run_all(self):
        """The seconds until the last reply, and whether every cell ran and an explorer came."""
        start, socket = time.perf_counter(), self.connect()
        cells = [cell["source"] for cell in self.notebook["cells"] if cell["cell_type"] == "code"]
        for code in cells:
            header = {"msg_id": uuid.uuid4().hex, "msg_type": "execute_request", "version": "5.3"}
            message = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
            socket.send(json.dumps(message | {"content": {"code": code, "silent": False}}))
        statuses, explorers = [], 0
        while len(statuses) < len(cells):
            text = socket.recv()
            explorers += "shrinkage-explorer" in text
            if (message := json.loads(text))["msg_type"] == "execute_reply":
                statuses.append(message["content"]["status"])
        return time.perf_counter() - start, set(statuses) == {"ok"} and explorers > 0


def main(count=30):
    if reason := obstacle():
        sys.exit(reason)
    names = [f"learner{number}" for number in range(count)]
    with jupyterhub(names) as hub, ThreadPoolExecutor(count) as pool:
        start = time.perf_counter()
        learners = list(pool.map(lambda name: Learner(hub, name), names))
        signing_in = time.perf_counter() - start
        seconds, succeeded = zip(*pool.map(Learner.run_all, learners), strict=True)
        families = [[server, *server.children()] for server in learners_servers(hub)]
        peaks = [sum(map(peak_megabytes, family)) for family in families]
        own = [sum(one.memory_full_info().pss for one in family) / 2**20 for family in families]
    cores = len(os.sched_getaffinity(0))
    print(f"{count} learners on {cores} cores, and {count - sum(succeeded)} failed")
    print(f"All signed in with the lesson open after {signing_in:.0f} s")
    print(f"Run All: median {np.median(seconds):.0f} s, slowest {max(seconds):.0f} s")
    print(f"That is {60 * count / cores / max(seconds):.1f} learners per core per minute")
    print(f"Server and kernel: at most {max(peaks):.0f} MB each at their peaks")
    print(f"With shared libraries counted once: {np.mean(own):.0f} MB each")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
