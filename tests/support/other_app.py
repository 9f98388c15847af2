"""Another team's app: an environment with only the models' listed requirements."""

import json
import os
import subprocess
import sys
from pathlib import Path

import requests

APP = """
import importlib.util, json, sys
import mlflow
import models

assert importlib.util.find_spec("lexflow_models") is None
texts = json.load(sys.stdin)
loaded = {uri: mlflow.pyfunc.load_model(uri) for uri in sys.argv[1:]}
answers = {uri: model.predict(texts) for uri, model in loaded.items()}
assert importlib.import_module("models").OWNER == "the app"
print(json.dumps(answers))
"""


def listed_requirements(mlflow_url, name, version):
    query = {"name": name, "version": version, "path": "requirements.txt"}
    reply = requests.get(f"{mlflow_url}/model-versions/get-artifact", params=query)
    reply.raise_for_status()
    return reply.text.split()


def predict_in_clean_environment(folder, mlflow_url, requirements, uris, texts):
    folder.mkdir()
    uv, python = Path(sys.executable).with_name("uv"), folder / "env/bin/python"
    subprocess.run([uv, "venv", "--quiet", "--python", sys.executable, folder / "env"], check=True)
    subprocess.run([uv, "pip", "install", "--quiet", "--python", python, *requirements], check=True)
    (folder / "models.py").write_text('OWNER = "the app"\n')
    (folder / "app.py").write_text(APP)
    env = {
        "PATH": os.environ["PATH"],
        "MLFLOW_TRACKING_URI": mlflow_url,
        "MLFLOW_DISABLE_TELEMETRY": "true",
        "MLFLOW_ALLOW_PICKLE_DESERIALIZATION": "false",
    }
    output = subprocess.check_output(
        [python, "app.py", *uris], input=json.dumps(texts), cwd=folder, env=env, text=True
    )
    return json.loads(output)
