"""How the core tells the floors above it that something happened, without importing them.

A receiver that is given a `change` runs inside its transaction, so its writes commit with the cause.
"""

from django.dispatch import Signal

answers_graded = Signal()  # run, keep_going(done, total). Outside any transaction, before the run ends.
people_ruled = Signal()  # change, answer_keys
policy_revised = Signal()  # change
