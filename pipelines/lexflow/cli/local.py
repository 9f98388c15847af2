"""Commands that run Airflow and MLflow on this machine."""

import click

_PORT = click.IntRange(1, 65535)


@click.command()
@click.option(
    "--airflow-port", type=_PORT, default=8080, envvar="LEXFLOW_AIRFLOW_PORT", show_default=True
)
@click.option(
    "--mlflow-port", type=_PORT, default=5000, envvar="LEXFLOW_MLFLOW_PORT", show_default=True
)
@click.option("--demo", "of_demo", is_flag=True, help="Open what `lexflow demo` made.")
def up(airflow_port: int, mlflow_port: int, of_demo: bool) -> None:
    """Run Airflow and MLflow, with every DAG on its schedule, until Ctrl-C."""
    from contextlib import nullcontext

    from lexflow.demo.run import reopened_demo
    from lexflow.launcher.up import run_until_stopped

    with reopened_demo() if of_demo else nullcontext():
        run_until_stopped(airflow_port, mlflow_port)


@click.command()
def demo() -> None:
    """Run the whole flow offline on generated judgments, in a home of its own."""
    from lexflow.demo.run import run_demo

    run_demo()
