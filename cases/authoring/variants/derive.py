"""Derives cases that ask the same thing in other words, so that the parent's expected answer still holds."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from random import Random

from audit.canonical import sha256
from audit.messages import BadInput, msg
from cases.authoring.variants.fixed import HAN, segments
from cases.authoring.variants.rewording import exchange, in_taiwan, mistype
from cases.scoring import CaseSpec, Tag

TYPO_RATE = 0.2
VARIANT = "variant"
_MAX_KEY_CHARS = 200


class Kind(StrEnum):
    MIXED = "mixed"
    ABBREVIATED = "abbreviated"
    TAIWAN = "taiwan"
    COLLOQUIAL = "colloquial"
    TYPO = Tag.TYPO.value


def vary(
    cases: Iterable[CaseSpec], kinds: Sequence[str] = tuple(Kind), seed: int = 0, typo_rate: float = TYPO_RATE
) -> list[CaseSpec]:
    """One variant for each case and kind, except where that kind finds nothing to change."""
    if unknown := [kind for kind in kinds if kind not in tuple(Kind)]:
        raise BadInput(
            "variants.unknown_kind",
            msg(
                "%(kind)s is not a kind of variant. Choose from: %(known)s.",
                kind=unknown[0],
                known=", ".join(Kind),
            ),
        )
    if not 0 < typo_rate <= 1:
        raise BadInput("variants.typo_rate", msg("The rate of typing errors must be above 0 and at most 1."))
    chosen = [Kind(kind) for kind in dict.fromkeys(kinds)]
    return [made for case in cases for kind in chosen if (made := variant(case, kind, seed, typo_rate))]


def one_variant_each(cases: Iterable[CaseSpec], seed: int) -> list[CaseSpec]:
    """A spread of all kinds, as large as the cases themselves. A case's kind depends on its key alone."""
    variants = []
    for case in cases:
        kinds = Random(case.key).sample(list(Kind), len(Kind))
        made = (variant(case, kind, seed) for kind in (kinds[0], Kind.TYPO, *kinds[1:]))
        if first := next(filter(None, made), None):
            variants.append(first)
    return variants


def variant(case: CaseSpec, kind: Kind, seed: int, typo_rate: float = TYPO_RATE) -> CaseSpec | None:
    chance = Random(repr((seed, case.key, kind.value)))
    ids = [ref.partition(":")[2] for ref in case.facts]
    said = [turn.input_text for turn in (*case.turns, case)]
    *earlier, last = reworded = [_reword(text, ids, kind, chance, typo_rate) for text in said]
    if reworded == said:
        return None
    return case.but(
        key=_key(case.key, kind),
        parent=case.key,
        tags=tuple(dict.fromkeys((*case.tags, VARIANT, kind.value))),
        turns=tuple(
            turn.but(input_text=text, meant=turn.question)
            for turn, text in zip(case.turns, earlier, strict=True)
        ),
        input_text=last,
        meant=case.question,
    )


def kind_of(key: str) -> Kind | None:
    return next((kind for kind in Kind if key.endswith(f"~{kind}")), None)


def _key(parent: str, kind: Kind) -> str:
    room = _MAX_KEY_CHARS - len(f"~{kind}")
    return f"{parent if len(parent) <= room else parent[: room - 12] + sha256(parent)[:12]}~{kind}"


def _reword(text: str, ids: list[str], kind: Kind, chance: Random, typo_rate: float) -> str:
    pieces = segments(text, ids)
    free = [piece for piece, fixed in pieces if not fixed]
    if kind == Kind.TYPO:
        changed = mistype(free, typo_rate, chance)
    elif kind == Kind.TAIWAN:
        changed = [in_taiwan(piece) for piece in free]
    else:
        backwards = kind == Kind.MIXED and not re.search(f"[{HAN}]", text)
        changed = [exchange(piece, kind.value, backwards=backwards) for piece in free]
    if changed == free:
        return text
    tidied = (new if new == old else _tidy(new) for old, new in zip(free, changed, strict=True))
    return "".join(piece if fixed else next(tidied) for piece, fixed in pieces).strip(" ")


def _tidy(piece: str) -> str:
    return re.sub(r" (?=[ ，。？、：])|(?<=[，。？、：]) ", "", piece)
