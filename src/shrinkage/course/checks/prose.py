"""Ties the numbers that a lesson states to the numbers that it computes."""

import re


class Prose:
    def __init__(self, text: str) -> None:
        self.text = _plain(text)
        self.complaints: list[str] = []

    def says(self, *phrases: str) -> None:
        """Require each phrase of the prose, so `says(f"takes {n} sweeps")` checks `n`."""
        for phrase in map(_plain, phrases):
            # 55 must not pass for 155, 0.55, 55.2 or −55.
            before = r"(?<![\d-])(?<!\d[.,])" if phrase[0].isdigit() else ""
            after = r"(?![.,]?\d)" if phrase[-1].isdigit() else ""
            if not re.search(before + re.escape(phrase) + after, self.text):
                self.complaints.append(f"{phrase!r}. {self._instead(phrase)}")

    def verify(self) -> None:
        """Fail if any required phrase was missing, and list them all."""
        if self.complaints:
            raise AssertionError("\n".join(["The lesson does not say:", *self.complaints]))

    def _instead(self, phrase: str) -> str:
        any_numbers = r"-?[\d.,]*\d".join(map(re.escape, re.split(r"-?[\d.,]*\d", phrase)))
        found = re.search(any_numbers, self.text)
        return f"It says {found[0]!r}." if found else "It has no such wording."


def _plain(text: str) -> str:
    """Line breaks, dollar signs, bold type and the kind of minus sign make no difference."""
    text = text.replace("−", "-").replace("{,}", ",").replace("$", "").replace("**", "")
    return " ".join(text.split())
