"""The `lexflow` command. Each subcommand imports what it needs late, so `--help` is quick."""

import logging
import signal
import sys

import click

from lexflow.cli import corpus, local, models, status
from lexflow.errors import LexflowError


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lexflow")
def lexflow() -> None:
    """Harvest open case law, enrich it, and train and register models on it."""


for module in (corpus, local, models, status):
    for command in vars(module).values():
        if isinstance(command, click.Command):
            lexflow.add_command(command)


def main() -> None:
    log = logging.getLogger("lexflow")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    log.propagate = False
    # As Ctrl-C does, so that leases are given back and child processes are stopped.
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) is signal.SIG_DFL:
            signal.signal(stop, signal.default_int_handler)
    try:
        lexflow(prog_name="lexflow")
    except (LexflowError, OSError, UnicodeEncodeError) as error:
        sys.exit(f"Error: {error}")
