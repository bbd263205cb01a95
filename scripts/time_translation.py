#!/usr/bin/env python3
"""Times two builds of the command on the same shaders, for docs/hlsl.md.

    scripts/time_translation.py BEFORE AFTER FOLDER...

Each runs `check` on each shader in turn, with an empty cache. A shader counts if both pass it.
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path


def seconds_to_check(command: Path, shader: Path) -> float | None:
    with tempfile.TemporaryDirectory() as cache:
        start = time.perf_counter()
        run = subprocess.run(
            [command, "check", shader], env={**os.environ, "IMPASTO_CACHE": cache}, capture_output=True, check=False
        )
        return time.perf_counter() - start if run.returncode == 0 else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("before", type=Path)
    parser.add_argument("after", type=Path)
    parser.add_argument("folders", nargs="+", type=Path)
    options = parser.parse_args()
    pairs: list[tuple[float, float]] = []
    for shader in sorted(shader for folder in options.folders for shader in folder.rglob("*.shader")):
        before, after = seconds_to_check(options.before, shader), seconds_to_check(options.after, shader)
        if before is not None and after is not None:
            pairs.append((before, after))
    if not pairs:
        parser.error("no shader passes with both")
    totals = [sum(column) for column in zip(*pairs)]
    print(f"{len(pairs)} shaders: {totals[0]:.1f} s before, {totals[1]:.1f} s after, a ratio of {totals[1] / totals[0]:.2f}")


if __name__ == "__main__":
    main()
