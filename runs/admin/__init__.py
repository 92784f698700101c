from runs.admin import agents, failures, judges, policies, results, runs, starting  # noqa: F401
