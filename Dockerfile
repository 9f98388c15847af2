# One image for Airflow's services, MLflow and the `lexflow` command.
FROM python:3.11.14-slim-bookworm

COPY pyproject.toml README.md requirements.txt /src/
COPY dags /src/dags
COPY models /src/models
COPY pipelines /src/pipelines
COPY plugins /src/plugins
# As constraints, the pins leave out the tools for development.
RUN pip install --no-cache-dir --constraint /src/requirements.txt "/src[production]"

# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --uid 50000 --create-home lexflow && install --directory --owner lexflow /artifacts
USER 50000
WORKDIR /home/lexflow
