"""The pages that the plugin shows inside the Airflow UI."""
