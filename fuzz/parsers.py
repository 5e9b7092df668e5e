"""Fuzz one parser with atheris: python -m fuzz.parsers TARGET [SECONDS]"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["divine_intervention"]):
    from .targets import TARGETS

if __name__ == "__main__":
    name, seconds = [*sys.argv[1:], "60"][:2]
    target, seeds = TARGETS[name]
    corpus = Path(tempfile.mkdtemp(prefix=f"fuzz-{name}-"))
    for number, seed in enumerate(seeds()):
        (corpus / str(number)).write_text(seed, "utf-8")
    caps = [f"-max_total_time={seconds}", "-timeout=5", "-rss_limit_mb=1024", "-verbosity=0"]
    report = [f"-artifact_prefix={corpus}/", "-print_final_stats=1"]
    atheris.Setup([sys.argv[0], str(corpus), *caps, *report], target)
    atheris.Fuzz()
