from tiny_project import trained, untrained  # noqa: F401
