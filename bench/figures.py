"""Every figure is given beside one that was measured in the same run."""


def percentile(times: list[float], share: float) -> float:
    return sorted(times)[min(int(share * len(times)), len(times) - 1)]


def report(label: str, ratio: float, most: float | None, detail: str) -> None:
    limit = "" if most is None else f", at most {most}×"
    verdict = "  OVER" if most is not None and ratio > most else ""
    print(f"  {label:18} {ratio:6.2f}× ({detail}{limit}){verdict}", flush=True)


def compare(label: str, ours: float, beside: float, most: float | None, unit: str = "ms") -> None:
    report(label, ours / beside, most, f"{ours:.1f} {unit} beside {beside:.1f}")
