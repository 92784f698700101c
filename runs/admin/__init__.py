from runs.admin import failures, judges, policies, results, runs, starting  # noqa: F401
