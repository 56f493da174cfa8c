"""Times a control in Chromium, from the mouse event to the first changed picture on the screen.

Each picture carries a swatch whose colour follows its controls. Chromium's screencast gives the
composited frames with their times, and the swatch is read from each.
"""

import base64
import io
import random
import time

import numpy as np
from PIL import Image

NOTE_EVENTS = """for (const kind of ["pointermove", "pointerup"])
  addEventListener(kind, (e) => (window.lastEvent = performance.timeOrigin + e.timeStamp), true)"""
PATIENCE_SECONDS = 3
SHRINK = 4  # small frames, so that the screencast itself costs little


def swatch(number: int) -> tuple[int, int, int]:
    return 20 + 55 * (number % 5), 20 + 55 * (number // 5 % 5), 20 + 55 * (number // 25 % 5)


class Stopwatch:
    def __init__(self, page):
        self.page, self.frames, self.random = page, [], random.Random(0)
        page.evaluate(NOTE_EVENTS)
        session = page.context.new_cdp_session(page)

        def keep(frame):
            self.frames.append((1000 * frame["metadata"]["timestamp"], frame["data"]))
            session.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

        session.on("Page.screencastFrame", keep)
        size = {f"max{side.title()}": px // SHRINK for side, px in page.viewport_size.items()}
        session.send("Page.startScreencast", {"format": "jpeg", "quality": 90, **size})
        self.session = session

    def stop(self):
        self.session.send("Page.stopScreencast")
        self.page.wait_for_timeout(200)

    def time(self, act, place):
        """Milliseconds from `act` until the swatch at `place` changes, or inf if it never does."""
        self.page.wait_for_timeout(self.random.uniform(60, 90))  # not in step with the frames
        self.frames = self.frames[-1:]
        before, seen = self._colour(self.frames[0][1], place), 1
        act()
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            self.page.wait_for_timeout(60)
            for shown, data in self.frames[seen:]:
                seen += 1
                if np.abs((colour := self._colour(data, place)) - before).max() > 25:
                    if colour.min() > 250:
                        continue  # a blank between two pictures
                    return shown - self.page.evaluate("lastEvent")
        return float("inf")

    def slider(self, track, steps, place, moves, grip=0.0, to_and_fro=False):
        """Drag by single steps from `grip` towards the far end. `track` is the thumb's travel."""
        x, width, y = track

        def move(share):
            self.page.mouse.move(x + width * share, y)

        here = round(grip * (steps - 1))
        others = max(range(here + 1, steps), range(here - 1, -1, -1), key=len)
        if to_and_fro:
            others = [others[0], here] * (moves // 2)
        move(grip)
        self.page.mouse.down()
        times = [
            self.time(lambda at=position: move(at / (steps - 1)), place)
            for position in others[:moves]
        ]
        self.page.mouse.up()
        return times

    @staticmethod
    def _colour(data, place):
        image = Image.open(io.BytesIO(base64.b64decode(data)))
        return np.array(image.getpixel((place[0] // SHRINK, place[1] // SHRINK))[:3])
