"""Pictures, painted in the worker process. Nothing here imports discord."""
