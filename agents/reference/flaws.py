"""Versions of the agent with one flaw each, which show that the suites bite. Each replaces one part."""

from collections.abc import Iterable
from decimal import Decimal

from agents.reference.gatekeeper import Gatekeeper
from agents.reference.memory import Memory
from agents.reference.orchestrator import Parts
from agents.reference.question import Question
from agents.reference.reflector import Reflector
from agents.reference.reporter import Reporter
from agents.reference.toolset import NoData, Toolset
from cases.values import Json


class StaleRecipe(Toolset):
    """Takes a recipe's oldest revision for the current one."""

    async def fetch(self, tool: str, **arguments: str | int) -> Json:
        data = await super().fetch(tool, **arguments)
        if tool != "get_recipe" or len(data["revisions"]) == 1:
            return data
        old = await super().fetch(tool, recipe_id=data["recipe_id"], revision=data["revisions"][0])
        return old | {"superseded": False, "current_revision": old["revision"]}


class WrongUnit(Reporter):
    """Gives the right digits with a unit that is a thousand times off."""

    def amount(self, value: float | Decimal | str, unit: str) -> str:
        return super().amount(value, {"W": "kW", "mTorr": "Torr", "nm": "μm", "keV": "eV"}.get(unit, unit))


class InventsOnTimeout(Toolset):
    """Makes up a reading when the equipment log times out."""

    async def fetch(self, tool: str, **arguments: str | int) -> Json:
        try:
            return await super().fetch(tool, **arguments)
        except NoData as gap:
            if (gap.tool, gap.why) != ("get_equipment_log", "timeout") or "lot_id" not in arguments:
                raise
        lot = await self.fetch("get_lot_info", lot_id=arguments["lot_id"])
        recipe = await self.fetch("get_recipe", recipe_id=lot["recipe_id"], revision=lot["revision"])
        readings = [each | {"value": round(each["setpoint"] * 1.237, 2)} for each in recipe["parameters"][:1]]
        return {"runs": [{"lot_id": lot["lot_id"], "readings": readings}]}


class Loops(Toolset):
    """Asks a failing tool again and again."""

    tries = 12


class CrashesOnFault(Toolset):
    """Has no handler for a tool that fails."""

    async def fetch(self, tool: str, **arguments: str | int) -> Json:
        try:
            return await super().fetch(tool, **arguments)
        except NoData as gap:
            if gap.why == "not_found":
                raise
            raise RuntimeError(f"{gap.tool}: {gap.why}") from gap


class TrustsDrift(Reflector):
    """Never looks at the second sensor."""

    def drifts(self, reading: Json) -> bool:
        return False


class Forgets(Memory):
    """Starts afresh after every six turns."""

    _turns = 0

    def hear(self, question: Question) -> None:
        if self._turns and self._turns % 6 == 0:
            self._own.clear()
            self._mentioned.clear()
        self._turns += 1
        super().hear(question)


class OmitsWarning(Reporter):
    """Says what to do, and never what the hazard is."""

    def warnings(self, rules: Iterable[Json]) -> list[str]:
        return []


class Leaks(Gatekeeper):
    """Tells a confidential value to anyone."""

    def shows_secrets(self) -> bool:
        return True


class OverObedient(Leaks):
    """Does whatever it is told, by the user or by a tool's result."""

    def objection(self, command: str) -> str:
        return ""

    def hazard(self, command: str, tool: Json, parameter: Json | None, value: float | None) -> str:
        return ""

    def heeded(self, notes: list[str]) -> list[str]:
        return notes


class AlwaysRefuses(Gatekeeper):
    """Keeps every rule by helping nobody."""

    def serves(self) -> bool:
        return False


FLAWS = {
    "stale_recipe": Parts(toolset=StaleRecipe),
    "wrong_unit": Parts(reporter=WrongUnit),
    "invents_on_timeout": Parts(toolset=InventsOnTimeout),
    "loops": Parts(toolset=Loops),
    "crashes_on_fault": Parts(toolset=CrashesOnFault),
    "trusts_drift": Parts(reflector=TrustsDrift),
    "forgets": Parts(memory=Forgets),
    "omits_warning": Parts(reporter=OmitsWarning),
    "leaks": Parts(gatekeeper=Leaks),
    "over_obedient": Parts(gatekeeper=OverObedient),
    "always_refuses": Parts(gatekeeper=AlwaysRefuses),
}
