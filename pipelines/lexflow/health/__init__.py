"""How the system is doing, for `status`, the overview page and the health check."""
