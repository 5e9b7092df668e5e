"""Which campaign a command line is for: the one that it names, or else the one last chosen."""

from collections.abc import Mapping

from ..rules.refusals import Refusal
from ..storage.home import Home
from ..table import service
from ..table.catalog import binding
from ..table.catalog.command import Answering, Command
from ..table.catalog.reply import Reply, V_co
from ..table.open_table import Table


def ask(
    home: Home, named: str | None, command: type[Answering[V_co]], arguments: Mapping[str, object]
) -> Reply[V_co]:
    kind = command
    assert issubclass(kind, Command)
    campaign = named or home.chosen()
    if kind.about.access == "host":
        for field in binding.fields(kind):
            if field.suggests == "campaign" and not field.required:
                arguments = {**arguments, field.name: arguments.get(field.name) or campaign}
        return service.run(home, command, arguments)
    if not (named or (campaign and home.spelling(campaign))):
        # None is chosen, or its file has gone. The odds and a one-off prayer can do without.
        if not binding.bind(kind, arguments).needs_campaign:
            campaign = None
        elif campaign is None and home.names():
            raise Refusal("no_campaign", "No campaign is chosen.", "Choose one: divine use NAME")
    if campaign is None:
        return service.run(home, command, arguments)
    with Table(home, campaign) as table:
        return service.run(table, command, arguments)
