"""Production: canaries, observations, schedules and pipelines."""
