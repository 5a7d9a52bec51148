"""The two versions that are compared: this one, and the release."""

import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).parents[1]
RELEASE = "a7de702"  # 0.1.0


def unpack_release(scratch: Path) -> Path | None:
    """Unpack the release from git. Gives None without git, or in a copy that lacks the commit."""
    folder, archive = scratch / "release", scratch / "release.tar"
    command = ["git", "archive", f"--output={archive}", RELEASE]
    try:
        subprocess.run(command, cwd=HERE, check=True, capture_output=True)
    except (FileNotFoundError, subprocess.CalledProcessError):
        return None
    shutil.unpack_archive(archive, folder)
    return folder
