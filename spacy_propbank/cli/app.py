"""The command group, and how its commands report bad input."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import typer
from spacy.cli import app as spacy_app

from ..errors import PropBankError

app = typer.Typer(help="Constituency trees and PropBank roles.", no_args_is_help=True)
spacy_app.add_typer(app, name="propbank")

_Command = TypeVar("_Command", bound=Callable[..., None])


def command(name: str, **settings: Any) -> Callable[[_Command], _Command]:
    """Register a command. Bad input ends it with one message and exit status 1."""

    def register(function: _Command) -> _Command:
        @wraps(function)
        def run(*args: Any, **kwargs: Any) -> None:
            try:
                function(*args, **kwargs)
            except BrokenPipeError:
                raise  # typer ends quietly when the reader has gone
            except (PropBankError, OSError) as error:
                typer.echo(f"Error: {error}", err=True)
                raise typer.Exit(1) from None

        return cast(_Command, app.command(name, **settings)(run))

    return register
