"""Every file that a user keeps is written here: whole, or not at all."""

import os
import secrets
import shutil
from collections.abc import Mapping
from pathlib import Path


def write_whole(contents: Mapping[Path, bytes]) -> None:
    """Put every file on the disk under another name, and only then give each its own."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            final = path.resolve()  # through a link, and not over it
            final.parent.mkdir(parents=True, exist_ok=True)
            drafts[final] = final.with_name(_draft_name())
            with drafts[final].open("xb") as file:
                if final.exists():
                    shutil.copymode(final, drafts[final])
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        for final, draft in drafts.items():
            draft.replace(final)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(final)) from error  # not the draft's name
    finally:
        for draft in drafts.values():
            if os.path.lexists(draft):
                draft.unlink()


def write_missing(contents: Mapping[Path, bytes]) -> list[Path]:
    """Write and list the files that are not there yet. One that is may hold someone's work."""
    missing = {path: content for path, content in contents.items() if not os.path.lexists(path)}
    write_whole(missing)
    return list(missing)


def moved(source: Path, target: Path) -> dict[Path, bytes]:
    """What is in one folder, under the names that it would have in another."""
    files = sorted(path for path in source.rglob("*") if path.is_file())
    return {target / path.relative_to(source): path.read_bytes() for path in files}


def require_writable(folder: Path) -> None:
    """Fail now, and not after minutes of work. Only a trial is sure on every file system."""
    nearest = next(
        place for place in (folder, *folder.absolute().parents) if os.path.lexists(place)
    )
    try:
        (trial := nearest / _draft_name()).mkdir()
        trial.rmdir()
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(folder)) from error


def _draft_name() -> str:
    return f".shrinkage-{secrets.token_hex(6)}"
