"""The `tanteo` command. Each subcommand is imported only when it is run, so none pays for another."""

from __future__ import annotations

import errno
import importlib
import keyword
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from tanteo import __version__
from tanteo.commands.options import one_line
from tanteo.terminal import print_lookalikes

COMMANDS = ("serve", "score", "read", "teach", "decks", "export", "import")
#: A command is in the module of its own name, but for these.
_MODULES = {"export": "archive", "import": "archive"}


class _UsageError(click.ClickException):
    """A usage error without Click's three lines of preamble."""

    exit_code = 2


@contextmanager
def _errors_in_one_line() -> Iterator[None]:
    try:
        yield
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "tanteo"
        raise _UsageError(f"{' '.join(error.format_message().split())} (see `{command} --help`)") from error
    except OSError as error:
        if error.errno == errno.EPIPE:  # `tanteo ... | head`, which Click ends quietly
            raise
        raise one_line(error) from error


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"tanteo.commands.{_MODULES.get(cmd_name, cmd_name)}")
        command: click.Command = getattr(module, f"{cmd_name}_" if keyword.iskeyword(cmd_name) else cmd_name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        print_lookalikes()
        with _errors_in_one_line():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _errors_in_one_line():
            return super().invoke(ctx)


@click.group("tanteo", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="tanteo")
def main() -> None:
    """Referee and tally for Chinchón and Cha-Ching that reads the cards from a photo."""
