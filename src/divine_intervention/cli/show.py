"""A reply, for people."""

from ..table.catalog.reply import Reply
from ..table.views.base import View
from .terminal import columns, say, tell


def reply(shown: Reply[View]) -> None:
    tell(shown.lines)
    # An action is all told in sentences, and need not load the rest.
    if not shown.public:
        _report(shown.data)
    for warning in shown.warnings:
        say(warning, "warn")
    for tip in shown.tips:
        say(tip, "accent")


def _report(view: View) -> None:
    from ..table.reporting import status_report
    from ..table.views.status import StatusView

    # The commonest command loads no other report.
    if isinstance(view, StatusView):
        tell(list(status_report.lines(view)))
        return
    from ..table.reporting import reports
    from ..table.views.gods import PantheonView

    if isinstance(view, PantheonView) and view.gods:
        columns(list(reports.gods_table(view)))
    else:
        tell(list(reports.report(view)))
