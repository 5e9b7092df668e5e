"""The interactive side of `play`: history, and completion of commands, characters and gods."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from ..rules.names import tidy
from ..rules.refusals import Refusal
from ..table.text.advice import quoted
from .main import PROGRAMS, root
from .session import Session
from .terminal import say
from .words import split


class Completions(Completer):
    """Asks click what the shell would be offered."""

    def __init__(self, session: Session) -> None:
        self.session = session

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        from click.shell_completion import ShellComplete

        line = document.text_before_cursor
        inside_quotes = line.count('"') % 2 == 1
        start = line.rfind('"') if inside_quotes else line.rfind(" ") + 1
        begun = line[start:].removeprefix('"')
        shell = ShellComplete(root(), {"obj": self.session}, "divine", "")
        try:
            items = shell.get_completions(split(line[:start]), begun)
        except (Refusal, click.ClickException, click.exceptions.Exit):
            return
        for item in items:
            if item.type == "file":
                yield from PathCompleter(expanduser=True).get_completions(Document(begun), event)
            elif start or item.value not in PROGRAMS:
                yield Completion(quoted(item.value), start - len(line), item.value, item.help or "")


def typed_lines(session: Session) -> Iterator[str]:
    history: History = InMemoryHistory()
    with suppress(OSError):
        session.home.folder.mkdir(parents=True, exist_ok=True)
        (file := session.home.folder / ".history").touch()
        history = FileHistory(file)
    prompt: PromptSession[Any] = PromptSession(
        history=history,
        completer=Completions(session),
        complete_while_typing=False,
        auto_suggest=AutoSuggestFromHistory(),
    )
    say("Type commands without the “divine”. Tab completes, help lists, quit leaves.", "quiet")
    yield "status" if session.campaign else "campaigns"
    while True:
        try:
            yield prompt.prompt([("bold ansicyan", f"\n{tidy(session.campaign or 'divine')}> ")])
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
