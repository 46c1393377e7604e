"""A planted fault, its right answer, and how a report's cause is scored against that."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
import subprocess

Cause = Mapping[str, object]

# A smaller fault need not be found, but must not be misnamed.
MIN_COST = 0.10
CULPRITS = ("rank", "host", "period")


@dataclass(frozen=True)
class Trial:
    family: str
    label: str
    # Leaves results.h5 in the folder that it is given.
    measure: Callable[[Path], None]
    # Whichever of CULPRITS it leaves out must be null.
    answer: Cause = field(default_factory=lambda: {"kind": "none"})

    def judge(self, cause: Cause) -> str:
        """Returns "right", "wrong", or "silent" if it names less than it might."""
        answer = {**dict.fromkeys(CULPRITS), **self.answer}
        if all(cause[key] == value for key, value in answer.items()):
            return "right"
        if cause["kind"] in ("none", "undetermined"):
            return "silent"
        is_true = all(cause[key] in (None, value) for key, value in answer.items())
        # "step/compute" is true of a fault in "step/compute/dynamics".
        region = f"{answer.get('region')}/"
        is_vague = region.startswith(f"{cause['region']}/") and all(
            cause[key] in (None, value) for key, value in answer.items() if key != "region"
        )
        return "silent" if is_true or is_vague else "wrong"


def run(folder: Path, *words: object) -> str:
    """Returns the command's output, and raises an error with all that it said if it fails."""
    command = [str(word) for word in words]
    ended = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if ended.returncode != 0:
        raise RuntimeError(f"{' '.join(command)} failed:\n{ended.stdout}{ended.stderr}")
    return ended.stdout
