"""Steps, points and reasons. They pass only close to an expected wording, and fail only on what is shown."""
