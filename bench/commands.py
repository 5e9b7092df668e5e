"""Whole commands, timed turn and turn about with what they are compared to."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from itertools import count
from pathlib import Path

DIVINE = str(Path(sys.executable).with_name("divine"))
PEER = "d20==1.1.2"
_copies = count()

Line = Sequence[str]


def measure(line: Line) -> tuple[float, float]:
    """The seconds and peak megabytes of one process."""
    words = [word.replace("{copy}", f"copy {next(_copies)}") for word in line]
    start = time.perf_counter()
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{words} failed")
    return seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def compare(label: str, line: Line, beside: Line, target: float, runs: int) -> None:
    pairs = [(measure(line), measure(beside)) for _ in range(runs)]
    (time_a, memory_a), (time_b, memory_b) = (
        [statistics.median(figures) for figures in zip(*side, strict=True)]
        for side in zip(*pairs, strict=True)
    )
    # Pair by pair, since a shared machine's speed changes from second to second.
    ratio = statistics.median(ours[0] / theirs[0] for ours, theirs in pairs)
    print(
        f"  {label:12} time {ratio:5.2f}× ({time_a * 1000:5.0f} ms beside {time_b * 1000:4.0f}; "
        f"target {target}×{'' if ratio <= target else ', MISSED'})   "
        f"memory {memory_a / memory_b:4.2f}× ({memory_a:.0f} MB beside {memory_b:.0f})",
        flush=True,
    )


def divine(campaign: str, *words: str) -> Line:
    return [DIVINE, *words, "--campaign", campaign]


def peer(folder: Path) -> Line:
    python = str(folder / "peer" / "bin" / "python")
    subprocess.run([sys.executable, "-m", "venv", folder / "peer"], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", PEER], check=True)
    return [python, "-c", "import d20; d20.roll('1d20+5')"]


def main() -> None:
    if hasattr(os, "sched_setaffinity"):
        # Cores can differ in speed, and each side of a comparison tends to keep to one.
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["DIVINE_HOME"] = str(folder / "home")
        # In a process of its own, since a child's peak memory starts from its parent's.
        subprocess.run([sys.executable, "-m", "bench.campaigns"], check=True)
        print("Beside Avrae's dice library, rolling once:")
        d20 = peer(folder)
        compare("status", divine("fresh", "status"), d20, 0.6, 31)
        compare("pray", divine("fresh", "pray", "Davion", "--to", "Ilvir"), d20, 0.65, 31)
        compare("roll", divine("fresh", "roll", "Ogre", "1d20+5"), d20, 0.7, 31)
        print("At 100,000 actions, beside 100:")
        for words in (["status"], ["log"], ["grant", "Lars"], ["undo"]):
            compare(words[0], divine("100000", *words), divine("100", *words), 1.1, 31)
        print("At 100,000 actions, beside 10,000:")
        for word, ending in (("export", "jsonl"), ("chronicle", "html")):
            long, short = (divine(n, word, f"{folder / n}.{ending}") for n in ("100000", "10000"))
            compare(word, long, short, 11, 3)
        long, short = (
            [DIVINE, "restore", f"{folder / n}.jsonl", "--name", "{copy}"]
            for n in ("100000", "10000")
        )
        compare("restore", long, short, 11, 3)


if __name__ == "__main__":
    main()
