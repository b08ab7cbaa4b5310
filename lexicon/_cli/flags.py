"""The library's messages name keywords. In a shell they name the flags."""

import re

import click

_KEYWORD = re.compile(r"`([a-z][a-z0-9_]*)(?:='?([^`]+?)'?)?`")
_NO_FLAG_OF_THEIR_OWN = {"header": "--no-header", "labels": "--label-column", "corpus": "CORPUS"}


class Flags:
    def __init__(self, context: click.Context) -> None:
        root = context.find_root()
        commands: dict[str, click.Command] = getattr(root.command, "commands", {})
        running = commands.get(root.invoked_subcommand or "")
        self._names = dict(_NO_FLAG_OF_THEIR_OWN)
        # The running command comes last: what is an argument of one is an option of another.
        for command in filter(None, [*commands.values(), running]):
            for spelled in (parameter.opts[-1] for parameter in command.params):
                keyword = spelled.lstrip("-").replace("-", "_")
                self._names[keyword] = spelled if spelled.startswith("-") else spelled.upper()

    def _flag(self, found: re.Match[str]) -> str:
        keyword, value = found.groups()
        if (keyword, value) == ("day_first", "False"):
            return "--month-first"
        if keyword not in self._names:
            return found[0]
        return self._names[keyword] + ("" if value in (None, "True", "False") else f" {value}")

    def named_in(self, message: str) -> str:
        return _KEYWORD.sub(self._flag, message)
