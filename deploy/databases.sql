-- Runs once, on an empty volume. Each role can enter its own database alone.
\getenv airflow AIRFLOW_DB_PASSWORD
\getenv lexflow LEXFLOW_DB_PASSWORD
\getenv mlflow MLFLOW_DB_PASSWORD
\getenv mlflow_auth MLFLOW_AUTH_DB_PASSWORD

CREATE ROLE airflow LOGIN PASSWORD :'airflow';
CREATE ROLE lexflow LOGIN PASSWORD :'lexflow';
CREATE ROLE mlflow LOGIN PASSWORD :'mlflow';
CREATE ROLE mlflow_auth LOGIN PASSWORD :'mlflow_auth';

CREATE DATABASE airflow OWNER airflow;
CREATE DATABASE lexflow OWNER lexflow;
CREATE DATABASE mlflow OWNER mlflow;
CREATE DATABASE mlflow_auth OWNER mlflow_auth;

REVOKE ALL ON DATABASE airflow, lexflow, mlflow, mlflow_auth, postgres FROM PUBLIC;
