"""The page in Chromium: on a phone, in the dark and on paper."""

import math
import re

import numpy as np
import pytest
from jupyterlab_driver import chromium

from shrinkage.commands.main import main

TARGET = 'y {pm} "$a$" \\ $title'
NAMES = [
    "_<b>x</b> $\\frac$ *1* {0}",
    "customer_total_purchases_last_30_days",
    "customer_total_returns_last_30_days",
    "年收入",
    "월간 구매 횟수",
]
SMALLEST_TYPE = """Math.min(...[...document.querySelectorAll("svg text")].map(
    text => parseFloat(getComputedStyle(text).fontSize) * text.ownerSVGElement.getScreenCTM().a))"""
COLOURS = """[getComputedStyle(document.body).backgroundColor,
    getComputedStyle(document.querySelector("svg text:last-of-type")).fill]"""


def brightness(colour):
    return np.mean([float(part) for part in re.findall(r"[\d.]+", colour)])


@pytest.mark.usefixtures("needs_chromium")
@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.parametrize("two_classes", [False, True])
def test_the_page_reads_everywhere_and_names_stay_text(folder, frame, two_classes):
    table = frame(300, 14)
    table["y"] += table.iloc[:, :14] @ np.repeat([3, 1], [5, 9]) + 4
    if two_classes:
        table["y"] = np.where(table.y + 3 * table.x13 > 0, "<i>yes", "<i>no")
    table.columns = [*NAMES, *table.columns[5:-1], TARGET]
    file = folder / "{a} <i>$.csv"
    table.to_csv(file, index=False)
    output = folder / "{a} <i>$_report.html"
    output.write_text("old")
    main(["report", str(file), "--target", TARGET, "--drop", "X13", "--overwrite"])

    markup = output.read_text(encoding="utf-8")
    assert str(folder) not in markup and "<script" not in markup
    assert all(link.startswith("#") for link in re.findall(r'(?:href|src)="(.*?)"', markup))
    with chromium(390, 800, color_scheme="dark") as page:
        complaints = []
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(output.as_uri())
        assert page.inner_text("h1") == f"Predicting {TARGET} from {file.name}"
        assert page.locator("td b, li b, i").count() == 0
        assert set(NAMES) <= set(page.locator("figcaption li").all_inner_texts())
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert page.evaluate(SMALLEST_TYPE) >= 12
        paper, ink = map(brightness, page.evaluate(COLOURS))
        assert paper < 40 and ink > 150

        page.emulate_media(media="print")
        paper, ink = map(brightness, page.evaluate(COLOURS))
        assert paper == 255 and ink < 110
        text = page.inner_text("main")
        assert (complaints, page.outside) == ([], [])

    # The printed model, applied by hand to the first row, gives the worked row's result.
    whole = text[text.rindex("The whole model\n") : text.index("if missing, use")]
    model = dict(re.findall(r"(?m)^(.+?)\t(-?[\d.]+(?:e-\d+)?)\t", whole))
    assert len(model) > 11
    first = table.iloc[0]
    total = float(model.pop("(intercept)")) + sum(float(w) * first[x] for x, w in model.items())
    if two_classes:
        assert f"= {1 / (1 + math.exp(-total)):.3f}, and the predicted class" in text
    else:
        assert float(re.search(r"prediction\t\t(\S+)", text)[1]) == pytest.approx(total)
    assert "Dropped 'x13'" in text
    assert not re.search(r"exercise|lesson|held-out", text, re.IGNORECASE)
