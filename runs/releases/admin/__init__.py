from runs.releases.admin import certification, safety, stages  # noqa: F401
