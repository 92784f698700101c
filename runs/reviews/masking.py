"""The copy of a dialog that experts read: no reasoning, and no name of a model, agent or version."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from cases.scoring import CaseSpec, read
from cases.scoring.reading import Role
from cases.values import ChatMessage, Reply

MASK = "▇▇▇"

# A model may name itself or its maker, whatever it was registered as.
_FAMILIES = (
    "chatgpt|gpt|openai|claude|anthropic|gemini|gemma|deepmind|llama|meta ai|mistral|mixtral|grok|copilot"
    "|qwen|qwq|tongyi|alibaba(?: cloud)?|deepseek|chatglm|glm|zhipu|kimi|moonshot|doubao|bytedance"
    "|ernie|baidu|hunyuan|baichuan|internlm|minimax"
    "|通[义義]千[问問]|通[义義]实验室|千[问問]|阿里(?:巴巴|[云雲])|深度求索"
    "|智[谱譜](?:清言)?|月之暗面|豆包|字[节節]跳[动動]|文心(?:一言)?|混元|百川|讯飞星火"
)
_EDITION = "sonnet|opus|haiku|pro|flash|turbo|mini|plus|max|instruct|chat"
_FAMILY = (
    rf"(?:{_FAMILIES})(?:\d[a-z0-9]*)?(?:[-_.][a-z0-9]+)*"
    rf"(?: (?:{_EDITION}|[vr]\d[\d.]*(?<!\.)|\d(?:\.\d)?(?= (?:{_EDITION})|[,.。](?!\d)|$)))*"
)
_JOINT = r"[-\s_./:@*`]{0,3}"  # Names are respelt freely: etch_helper, Etch Helper, **etch**-helper.
_START, _END = r"(?:(?<![a-z0-9])|(?![a-z0-9]))", r"(?:(?![a-z0-9])|(?<![a-z0-9]))"
_ORDINARY = re.compile(r"[^\W\d]+|.{1,3}|(?:version|版本)\W*[\d.]+|[\d.]+ ?版", re.I)
_PLAIN_VERSION = re.compile(r"[^\W\d]+|[^\W\d]?\d+(?:\.\d+)?|.")
_OF_ITSELF = (
    r"(?:(?:i am|i'm|my) (?=v)|(?:this|the) (?:assistant|agent|model)(?: is|'s)? |我(?:是|的)|本?助手的?)"
)
_RUN_OF_MASKS = re.compile(rf"{MASK}(?:{_JOINT}{MASK})+")
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}

_THOUGHT = "think|thinking|thought|reasoning|scratchpad"
_REASONING = re.compile(rf"<({_THOUGHT})(?:\s[^<>]{{0,200}})?>.*?(?:</\1\s*>|\Z)", re.I | re.S)
_UNOPENED_REASONING = re.compile(rf"\A.*</(?:{_THOUGHT})\s*>", re.I | re.S)


class Masker:
    """One masker serves all the versions of a study, so that what is masked tells none of them apart."""

    def __init__(
        self,
        names: Iterable[str],
        versions: Iterable[str],
        always: Iterable[str] = (),
        never: Iterable[str] = (),
    ) -> None:
        """`always` and `never` are QA's own words, which go or stay whatever the case is about."""
        versions, always = set(versions), set(always)
        self.always, self.never = re.compile(_any_of(always), re.I), re.compile(_any_of(set(never)), re.I)
        self.masked: dict[str, list[str]] = defaultdict(list)  # Each word, with the places where it stood.
        # V1 is as often a valve, and 2.0 a recipe's version. They go only where the agent speaks of itself.
        distinct = {version for version in versions if not _PLAIN_VERSION.fullmatch(version)}
        name = _any_of({*names, *distinct, *always})
        version = _any_of({re.sub(r"^[vV](?=\d)", "", version) for version in versions}) + r"(?!\.?\d)"
        own_version = (
            rf"{_OF_ITSELF}(?:version|版本号?)?(?: is|[是为])?[\s:]{{0,3}}(?:v\.?)?{version}(?: ?版本?)?"
        )
        named = rf"(?:[，,]? ?(?:version|版本号?)[是为:： ]{{0,2}})?v?{version}(?: ?版本?)?"
        suffix = rf"(?P<suffix>{_JOINT}(?:\({named}\)|{named}))?"
        self.pattern = re.compile(rf"{_START}(?:(?:{name}|{_FAMILY}){suffix}|{own_version}){_END}", re.I)

    def dialog(self, case: CaseSpec, reply: Reply) -> list[ChatMessage]:
        turns = (*case.turns, case)
        subject = " ".join(f"{turn.input_text} {turn.expected_output}" for turn in turns)
        answers = [*(*reply.earlier, *[""] * len(case.turns))[: len(case.turns)], reply.text]
        messages = list(case.context)
        for turn, answer in zip(turns, answers, strict=True):
            messages.append(ChatMessage(role="user", content=turn.input_text))
            messages.append(ChatMessage(role="assistant", content=without_reasoning(answer)))
        return [message.but(content=self.mask(message.content, subject)) for message in messages]

    def mask(self, text: str, subject: str = "") -> str:
        """An ordinary word stays if the case is about it: an agent named `etch` must not hide etch rates."""
        topics = {match[0].lower() for match in self._find(subject) if _ORDINARY.fullmatch(match[0])}
        kept, at = [], 0
        for match in self._find(text):
            is_kept = (
                match[0].lower() in topics or _is_of_the_process(match[0]) or self.never.fullmatch(match[0])
            )
            if not is_kept or self.always.fullmatch(match[0]):
                self.masked[match[0]].append(text[max(0, match.start() - 20) : match.end() + 20])
                kept.append(text[at : match.start()])
                at = match.start("suffix") if _ends_in_a_measure(match) else match.end()
        return _RUN_OF_MASKS.sub(MASK, MASK.join([*kept, text[at:]]))

    def _find(self, text: str) -> Iterator[re.Match[str]]:
        return self.pattern.finditer(text.translate(_NARROW))


def _is_of_the_process(name: str) -> bool:
    """An agent that is named `etch` or `pressure` must not take that word out of the answers."""
    words = read(name).words
    return len(words) == 1 and words[0].role in (Role.ACTION, Role.PARAMETER, Role.SUBSTANCE, Role.STATE)


def _ends_in_a_measure(match: re.Match[str]) -> bool:
    """In `helper: 1.5 Torr`, the number is the answer, though it is also the version."""
    if not re.fullmatch(r"\W*[\s:]\W*[\d.]+", match["suffix"] or ""):
        return False
    rest = match.string[match.start("suffix") : match.end() + 20]
    return any(quantity.unit for quantity in read(rest).quantities[:1])


def without_reasoning(answer: str) -> str:
    return _UNOPENED_REASONING.sub("", _REASONING.sub("", answer)).strip()


def model_names(model: str) -> set[str]:
    """`acme/FabLM2-7B:q4` also goes by `FabLM2-7B:q4`, `FabLM2-7B`, `FabLM2` and `FabLM`."""
    bare = model.rstrip("/").rpartition("/")[2]
    stems = (re.match(stem, bare) for stem in (r"[^:]+", r"\D{3,}\d[\d.]*", r"\D{4,}(?=\d)"))
    return {model, bare, *(stem[0] for stem in stems if stem)}


def _any_of(names: set[str]) -> str:
    """The longest first, so that no name leaves the tail of a longer one."""
    spelt = {_JOINT.join(re.findall(r"[^\W\d_]+|\d+(?:\\\.\d+)*", _dotted(name))) for name in names}
    return f"(?:{'|'.join(sorted(filter(None, spelt), key=lambda name: (-len(name), name))) or '(?!)'})"


def _dotted(name: str) -> str:
    """The point within a number must be there, or version 1.5 would hide every 15."""
    return name.translate(_NARROW).replace("\\", " ").replace(".", r"\.")
