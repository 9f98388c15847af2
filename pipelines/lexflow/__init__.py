"""ETL and model registry for open case law."""
