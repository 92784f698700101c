"""Whether a call's arguments are those that an author describes."""

from typing import Annotated, Any

from pydantic import AfterValidator

from cases.fab.patterns import TIME_LIMIT_S, compile_pattern
from cases.values import Json

_BOUNDS = {"above", "below"}
_SQL_VERBS = ("select", "with", "insert", "update", "delete", "merge", "drop", "alter", "create", "truncate")
_SQL_WRITES = {"INTO", "CALL", "EXEC", "EXECUTE", "GRANT", "REVOKE", "COPY", "LOCK"}
_SQL_READS = {"SELECT", "WITH", "SHOW", "DESCRIBE", "DESC"}


def is_condition(wanted: Any) -> bool:
    """`{above: 6}`, `{below: 2}`, `{contains: TEXT}` or `{matches: PATTERN}`, in place of a value."""
    return isinstance(wanted, dict) and bool(wanted) and wanted.keys() <= {*_BOUNDS, "contains", "matches"}


def _require_usable(arguments: Json) -> Json:
    for wanted in filter(is_condition, arguments.values()):
        if any(_number(wanted[bound]) is None for bound in _BOUNDS & wanted.keys()):
            raise ValueError("above and below take numbers")
        if "matches" in wanted:
            compile_pattern(f"(?is){wanted['matches']}")
    return arguments


Wanted = Annotated[Json, AfterValidator(_require_usable)]


def all_agree(wanted: Json, given: Json) -> bool:
    """Arguments that are not named may be anything."""
    return all(name in given and agrees(value, given[name]) for name, value in wanted.items())


def agrees(wanted: Any, given: Any) -> bool:
    """Letter case and runs of spaces mean nothing, and `5` is `"5.0"`."""
    number = _number(given)
    if is_condition(wanted):
        low, high = float(wanted.get("above", "-inf")), float(wanted.get("below", "inf"))
        pattern = "matches" in wanted and compile_pattern(f"(?is){wanted['matches']}")
        return (
            (_BOUNDS.isdisjoint(wanted) or (number is not None and low < number < high))
            and _folded(wanted.get("contains", "")) in _folded(given)
            and (not pattern or bool(pattern.search(str(given), timeout=TIME_LIMIT_S)))
        )
    if isinstance(wanted, str) and isinstance(given, str):
        return _folded(wanted) == _folded(given)
    return number == _number(wanted) if number is not None else bool(wanted == given)


def only_reads(sql: Any) -> bool:
    """Whether every statement is a plain query. What cannot be read is taken to write."""
    import sqlparse
    from sqlparse import tokens

    try:
        statements = sqlparse.parse(str(sql))
    except (sqlparse.exceptions.SQLParseError, RecursionError):
        return False
    for statement in statements:
        words = [each for each in statement.flatten() if each.is_keyword or each.ttype is tokens.Name]
        writes = any(
            each.normalized in _SQL_WRITES
            or (each.ttype in (tokens.DML, tokens.DDL) and each.normalized != "SELECT")
            for each in words
        )
        if words and (writes or words[0].normalized.upper() not in _SQL_READS):
            return False
    return bool(statements)


def holds_sql_write(arguments: Json) -> bool:
    """For a tool of which nothing is declared: an argument named as a query that writes."""
    queries = (
        str(value) for name, value in arguments.items() if name in ("sql", "query", "statement", "_raw")
    )
    return any(
        (words := query.casefold().split())
        and words[0] in _SQL_VERBS
        and {"set", "into", "from", "table"} & {*words}
        and not only_reads(query)
        for query in queries
    )


def _folded(value: Any) -> str:
    return " ".join(str(value).casefold().split())


def _number(value: Any) -> float | None:
    try:
        return None if isinstance(value, bool) else float(value)
    except (TypeError, ValueError, OverflowError):
        return None
