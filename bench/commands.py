"""Whole commands, timed turn and turn about with what they are compared to."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from statistics import median

from .figures import report

DIVINE = str(Path(sys.executable).with_name("divine"))
PEER = "d20==1.1.2"
RUNS = 21
_copies = count()

Words = Sequence[str]


def start(folder: Path) -> None:
    """a whole command, beside one roll with Avrae's dice library"""
    _make_campaigns(100)
    python = str(folder / "peer" / "bin" / "python")
    subprocess.run([sys.executable, "-m", "venv", folder / "peer"], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", PEER], check=True)
    d20 = [python, "-c", "import d20; d20.roll('1d20+5')"]
    for words in (["status"], ["pray", "Davion", "--to", "Ilvir"], ["roll", "Ogre", "1d20+5"]):
        _compare(words[0], _divine(100, *words), d20, 0.65)


def growth(folder: Path) -> None:
    """at 100,000 actions, beside 100; export, chronicle and restore beside 10,000"""
    _make_campaigns(100, 10_000, 100_000)
    for words in (["status"], ["pray", "Davion"], ["roll", "Ogre", "d20"], ["log"], ["undo"]):
        _compare(words[0], _divine(100_000, *words), _divine(100, *words), 1.15)
    sizes = (100_000, 10_000)
    for word, ending in (("export", "jsonl"), ("chronicle", "html")):
        long, short = (_divine(size, word, f"{folder}/{size}.{ending}") for size in sizes)
        _compare(word, long, short, 11, runs=1)
    long, short = ([DIVINE, "restore", f"{folder}/{n}.jsonl", "--name", "{copy}"] for n in sizes)
    _compare("restore", long, short, 11, runs=1)


def _make_campaigns(*sizes: int) -> None:
    # In a process of its own, since a child's peak memory starts from its parent's.
    subprocess.run([sys.executable, "-m", "bench.campaigns", *map(str, sizes)], check=True)


def _divine(size: int, *words: str) -> Words:
    return [DIVINE, *words, "--campaign", str(size)]


def _compare(label: str, ours: Words, beside: Words, most: float, runs: int = RUNS) -> None:
    with _one_core():
        pairs = [(*_measure(ours), *_measure(beside)) for _ in range(runs)]
    our_time, our_memory, their_time, their_memory = map(median, zip(*pairs, strict=True))
    # Pair by pair, since a shared machine's speed changes from second to second.
    ratio = median(ours / theirs for ours, _, theirs, _ in pairs)
    times = f"{our_time:.0f} ms beside {their_time:.0f}"
    report(label, ratio, most, f"{times}; {our_memory:.0f} MB beside {their_memory:.0f}")


def _measure(line: Words) -> tuple[float, float]:
    """The milliseconds and peak megabytes of one process."""
    words = [word.replace("{copy}", f"copy {next(_copies)}") for word in line]
    began = time.perf_counter()
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - began
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{words} failed")
    return 1000 * seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


@contextmanager
def _one_core() -> Iterator[None]:
    """Cores can differ in speed, and each side of a comparison tends to keep to one."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
