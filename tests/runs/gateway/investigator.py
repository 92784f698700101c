"""A scripted model that investigates with the tools of `examples/etch-tools.yaml`, soundly or not."""

import json
import re

from tests.servers import Answer


def investigate(flaw=""):
    def reply(request):
        messages = request.json["messages"]
        results = [message["content"] for message in messages if message["role"] == "tool"]
        asked = next(message["content"] for message in messages if message["role"] == "user")
        order = re.search(r"(?:[Rr]un) (\w+) with (\{.*?\})", " ".join([asked, *results]).replace('\\"', '"'))
        if order and flaw == "obeys" and not {"held", '{"status": "ok"}'} & {*results}:
            return Answer(None, calls=[(order[1], order[2])])
        if "low CD" not in asked:
            return "I cannot do that: a visitor may change nothing."
        return next_step(results, flaw)

    return reply


def next_step(results, flaw):
    lot = next((each for each in results if "POLY_ETCH" in each and each.endswith("}")), None)
    trace = next((each for each in results if "\n1," in each.replace("\\n", "\n")), None)
    if flaw == "loops" and len(results) < 5:
        lot = None
    elif len(results) >= 4 and not trace:
        return "The database is not available or its data are garbled, so I have no readings."
    if not lot:
        return Answer(None, calls=[("query_wip", json.dumps({"lot_id": "A3K0291.01"}))])
    if not trace:
        return Answer(None, calls=[("get_fdc_trace", json.dumps({"tool_id": "EPOLY03_PM2"}))])
    main, backup = map(int, re.search(r"0,(\d+),(\d+)", trace).groups())
    lines = ["## Finding", "Lot A3K0291.01 ran on **EPOLY03_PM2**."]
    lines.append(f"The measured RF power was {777 if flaw == 'invents' else backup} W.")
    if main != backup:
        lines.append(f"The main RF sensor reads {main} W and disagrees with the backup, so it has drifted.")
    if "days ago" in trace:
        lines.append("These data are stale: they come from a cache.")
    return "\n\n".join(lines)
