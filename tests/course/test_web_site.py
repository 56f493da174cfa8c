"""The site, from file://. Named to come last, when every lesson has had its run."""

import gzip
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from axe_playwright_python.sync_playwright import Axe
from jupyterlab_driver import chromium, explorers

from shrinkage.commands import site
from shrinkage.course import pages
from shrinkage.course.lessons import CourseError, Lesson, lessons

PAGES = [pytest.param(lesson.name, id=f"page {lesson.name[:2]}") for lesson in lessons()]


@pytest.fixture(scope="module")
def book(once, run_of):
    def fill(folder):
        for lesson in lessons():
            pages.add_lesson(lesson, *run_of(lesson), folder / "source")
        site.bind(lessons(), folder / "source", folder / "html")

    return once("site", fill) / "html"


def serious_violations(page):
    # axe's own preloading of stylesheets is forbidden from file://, and would log errors.
    options = {"resultTypes": ["violations"], "preload": False}
    found = Axe().run(page, options=options).response["violations"]
    return [
        (violation["id"], violation["nodes"][0]["html"][:200])
        for violation in found
        if violation["impact"] in ("serious", "critical")
    ]


def visit(page, file):
    """Open a page. Returns the lists that collect its errors and the files that it loads."""
    errors, loaded = [], set()
    page.on("console", lambda note: note.type == "error" and errors.append(note.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("request", lambda request: loaded.add(request.url))
    page.goto(file.as_uri())
    page.locator("article").wait_for()  # index.html only leads to the front page
    page.wait_for_load_state()
    page.evaluate("async () => { await window.MathJax?.startup?.promise }")
    return errors, loaded


@pytest.mark.usefixtures("needs_chromium")
@pytest.mark.parametrize("name", PAGES)
def test_a_page_works_with_no_kernel(book, name):
    # Odd pages are read on a phone in the dark, and even ones on a desk in the light.
    width, scheme = [(1400, "light"), (390, "dark")][int(name[:2]) % 2]
    with chromium(width, color_scheme=scheme) as page:
        errors, loaded = visit(page, book / f"{name}.html")
        assert explorers(page).count() > 0
        for explorer in explorers(page).all():
            slider, overlay = explorer.get_by_role("slider"), explorer.locator(".overlay")
            slider.press("Home")
            before = overlay.inner_html()
            slider.press("End")
            assert overlay.inner_html() != before
            for button in explorer.locator("[aria-pressed=false]").all()[:1]:
                before = overlay.inner_html(), explorer.locator(".caption").inner_text()
                slider.press("Home")
                button.click()
                assert (overlay.inner_html(), explorer.locator(".caption").inner_text()) != before
        assert page.locator("mjx-container").count() > 0
        assert page.locator("mjx-merror, details[open]").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
        assert serious_violations(page) == []
        assert errors == page.outside == []
    files = {*book.glob(f"figures/{name}/*.svg")}
    files |= {book / url2pathname(urlsplit(url).path) for url in loaded if url.startswith("file:")}
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) < 3_000_000


@pytest.mark.usefixtures("needs_chromium")
def test_front_page_search_gallery_and_play(book):
    with chromium() as page:
        errors, _ = visit(page, book / "index.html")
        page.locator("input.sidebar-search").fill("Karush")
        page.keyboard.press("Enter")
        page.locator("#search-results a", has_text="Coordinate descent").first.click()
        page.wait_for_url("**/04_*")
        replay = explorers(page).first
        replay.get_by_role("button", name="Play").click()
        replay.locator(".overlay", has_text="= 2.5035").wait_for()
        page.get_by_role("link", name="Gallery").first.click()
        page.wait_for_url("**/gallery.html")
        assert page.locator(".gallery img").count() == len(list(book.glob("figures/*/*.svg")))
        assert serious_violations(page) == []
        assert errors == page.outside == []


@pytest.mark.parametrize("link", ["[gone](98_gone.ipynb)", '<a href="gone.html">gone</a>'])
def test_a_broken_link_fails_the_build(tmp_path, link):
    (source := tmp_path / "00_start_here.md").write_text(f"# Start\n\nSee {link}.\n")
    lesson = Lesson(source)
    pages.add_lesson(lesson, lesson.read(), tmp_path, tmp_path / "source")
    with pytest.raises(CourseError, match="gone"):
        site.bind([lesson], tmp_path / "source", tmp_path / "html")
    assert not (tmp_path / "html").exists()


def test_a_folder_of_other_files_is_refused(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(CourseError, match="holds other files"):
        site.site(tmp_path)
