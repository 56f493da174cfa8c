"""The class server of `hub/`, on a real JupyterHub."""

import json
import re
import shlex
import time
from pathlib import Path

import pytest
from hub_driver import jupyterhub, learners_servers, obstacle
from jupyterlab_driver import chromium, explorers, run_all, wait_until_idle
from playwright.sync_api import expect

pytestmark = [
    pytest.mark.skipif(bool(obstacle()), reason=str(obstacle())),
    pytest.mark.usefixtures("needs_chromium"),
    pytest.mark.xdist_group("hub"),
]

SPAWN_MS = 60_000
DESCENT = "04_coordinate_descent_by_hand"
FIRST_EDITION = Path(__file__).with_name("edition_1") / f"{DESCENT}.json"
BEFORE = [
    "useradd outsider && echo outsider:right-password | chpasswd",
    "mkdir ada/shrinkage-course",
    f"sed 's/new_beta_1 = \\.\\.\\./new_beta_1 = 1.767/' {shlex.quote(str(FIRST_EDITION))}"
    f" > ada/shrinkage-course/{DESCENT}.ipynb",
    "chown -R ada: ada",
]
FOR_THE_DRIVER = "c.Spawner.args.append('--LabApp.expose_app_in_browser=True')"
IMPATIENT = "c.JupyterHub.services[0]['command'][-1] = '--timeout=2'"


def log_in(page, hub, name, password):
    page.goto(hub.url)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()


def test_learners_sign_in_to_their_own_upgraded_folders():
    with jupyterhub(["ada", "grace"], BEFORE, FOR_THE_DRIVER) as hub, chromium() as page:
        for name, password in [("ada", hub.passwords["grace"]), ("outsider", "right-password")]:
            log_in(page, hub, name, password)
            expect(page.locator(".login_error")).to_be_visible()

        start_here = page.get_by_role("heading", name="00 · Start here")
        log_in(page, hub, "ada", hub.passwords["ada"])
        expect(start_here).to_be_in_viewport(timeout=SPAWN_MS)
        page.goto(f"{hub.url}/user/ada/lab/tree/{DESCENT}.ipynb?reset")
        wait_until_idle(page)
        run_all(page)
        verdict = page.locator(".jp-OutputArea-output", has_text=re.compile("^Correct"))
        expect(verdict).to_have_count(1)
        explorer = explorers(page).filter(has=page.get_by_role("slider", name="λ")).first
        before = explorer.locator(".overlay").inner_text()
        explorer.get_by_role("slider").last.press("End")  # which the kernel must draw
        expect(explorer.locator(".overlay")).not_to_have_text(before, use_inner_text=True)
        assert page.locator(".Toastify__toast").count() == 0 and page.outside == []

        home = hub.homes / "ada"
        kept = home / f"shrinkage-course/earlier/edition-1/{DESCENT}.ipynb"
        assert b"new_beta_1 = 1.767" in kept.read_bytes()
        assert kept.stat().st_uid == home.stat().st_uid != (hub.homes / "grace").stat().st_uid
        assert home.stat().st_mode & 0o077 == 0
        kernels = [json.loads(file.read_bytes()) for file in home.rglob("kernel-*.json")]
        assert {kernel["transport"] for kernel in kernels} == {"ipc"}

        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(f"{hub.url}/hub/logout")
        page.context.clear_cookies()
        log_in(page, hub, "grace", hub.passwords["grace"])
        expect(start_here).to_be_in_viewport(timeout=SPAWN_MS)
        assert page.goto(f"{hub.url}/user/ada/lab").status == 403


def test_an_idle_server_is_stopped_and_its_folder_stays():
    with jupyterhub(["ada"], settings=IMPATIENT) as hub, chromium() as page:
        log_in(page, hub, "ada", hub.passwords["ada"])
        page.wait_for_url("**/spawn-pending/**")
        page.goto("about:blank")
        deadline = time.monotonic() + 120
        while "Culling server ada" not in (hub.homes / "log").read_text() or learners_servers(hub):
            assert time.monotonic() < deadline
            time.sleep(0.5)
        assert (hub.homes / f"ada/shrinkage-course/{DESCENT}.ipynb").exists()
