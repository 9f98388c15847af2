"""The `lexflow` command. Each subcommand imports what it needs late, so `--help` is quick."""

import logging
import signal
import sys
import warnings
from importlib import import_module
from pkgutil import iter_modules

import click

from lexflow import cli
from lexflow.collector import collect_less_often
from lexflow.errors import LexflowError, Skipped


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120})
@click.version_option(package_name="lexflow")
@click.option("--demo", "in_demo", is_flag=True, help="Use the home that `lexflow demo` made.")
@click.pass_context
def lexflow(context: click.Context, in_demo: bool) -> None:
    """Harvest open case law, enrich it, and train and register models on it."""
    if in_demo and context.invoked_subcommand != "demo":
        from lexflow.demo.run import reopened_demo

        context.with_resource(reopened_demo())


for module in iter_modules(cli.__path__):
    for attribute, command in [*vars(import_module(f"lexflow.cli.{module.name}")).items()]:
        # A group's own commands have private names.
        if isinstance(command, click.Command) and command is not lexflow and attribute[0] != "_":
            lexflow.add_command(command)


def main() -> None:
    collect_less_often()
    log = logging.getLogger("lexflow")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    log.propagate = False
    # Deprecations in MLflow's server are nothing that a user could act on.
    warnings.filterwarnings("ignore", ".* is deprecated", module=r"mlflow\.server\.")
    # As Ctrl-C does, so that leases are given back and child processes are stopped.
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) is signal.SIG_DFL:
            signal.signal(stop, signal.default_int_handler)
    try:
        lexflow(prog_name="lexflow")
    except Skipped as reason:
        click.echo(f"Skipped: {reason}")
    except (LexflowError, OSError, UnicodeEncodeError) as error:
        sys.exit(f"Error: {error}")
