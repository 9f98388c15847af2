"""Text in, result out: no database, network or Airflow.

Each registered version carries a renamed copy of this package, so imports here are relative.
"""
