"""The kinds of fact in an expected answer. They differ only in how values are found and compared."""

from cases.scoring.slots.dates import Date
from cases.scoring.slots.names import Names
from cases.scoring.slots.quantities import Amount
from cases.scoring.slots.slot import Slot
from cases.scoring.slots.states import State, YesNo

__all__ = ["Amount", "Date", "Names", "Slot", "State", "YesNo"]
