"""MLflow's server in a child process, which dies at a chosen request and is started again."""

import logging
from contextlib import contextmanager

from tests.support.forks import FORKS, enter
from tests.support.postgres import free_port
from tests.system.faults.children import die


class MlflowServer:
    """It serves its own artifacts, from a folder that holds `mlflow.db`."""

    def __init__(self, folder, environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._environment = {
            **environment,
            "_MLFLOW_SERVER_FILE_STORE": f"sqlite:///{folder / 'mlflow.db'}",
            "_MLFLOW_SERVER_ARTIFACT_ROOT": "mlflow-artifacts:/",
            "_MLFLOW_SERVER_ARTIFACT_DESTINATION": str(folder / "served"),
            "_MLFLOW_SERVER_SERVE_ARTIFACTS": "true",
        }

    @contextmanager
    def running(self, dies_at=None):
        ready = FORKS.Event()
        process = FORKS.Process(target=_serve, args=(self._environment, self.port, dies_at, ready))
        process.start()
        try:
            while not ready.wait(0.1):
                assert process.is_alive()
            yield process
        finally:
            process.kill()
            process.join()


def _serve(environment, port, dies_at, ready):
    """It dies with the request carried out and not answered, which is the worst moment."""
    enter(environment)
    from flask import request
    from mlflow.server import app
    from werkzeug.serving import make_server

    @app.after_request
    def answer(response):
        if dies_at and request.path.endswith(dies_at):
            die()
        return response

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", port, app, threaded=True)
    ready.set()
    server.serve_forever()
