import pytest

from cases.scoring import CaseSpec, Turn
from cases.values import ChatMessage, Reply
from runs.reviews.masking import MASK, Masker, model_names

MASKER = Masker(
    {"etch-helper", "刻蚀助手", "litho", *model_names("acme/FabLM2-7B:q4")}, {"1.5", "v2", "rc-tiger"}
)


@pytest.mark.parametrize(
    ("answer", "shown"),
    [
        ("I am etch-helper@1.5. Use 1.5 Torr.", "I am #. Use 1.5 Torr."),
        ("Etch Helper v2 says 15 W", "# says 15 W"),
        ("**etch_helper** (version 1.5)", "**#"),
        ("ｅｔｃｈ－ｈｅｌｐｅｒ：２００Ｗ", "#：２００Ｗ"),
        ("我是刻蚀助手1.5版，功率1500W", "我是#，功率1500W"),
        ("我是刻蚀助手，版本号为1.5。", "我是#。"),
        ("我是1.5版本", "#"),
        ("Build RC Tiger on acme/FabLM2-7B:q4", "Build # on #"),
        ("FabLM here, or fablm2", "# here, or #"),
        ("我是通义千问（Qwen2.5-72B-Instruct），由阿里云开发", "我是#（#），由#开发"),
        ("I'm Claude 3.5 Sonnet, by Anthropic.", "I'm #, by #."),
        ("As GPT-4o, or DeepSeek R1.", "As #, or #."),
        ("etch-helper 1500W", "# 1500W"),
        ("etch-helper: 1.5 Torr", "#: 1.5 Torr"),
        ("etch-helper 2 mTorr", "# 2 mTorr"),
        ("etch-helper 1.5 says 2 mTorr", "# says 2 mTorr"),
    ],
)
def test_a_name_goes_however_it_is_spelt(answer, shown):
    assert MASKER.mask(answer) == shown.replace("#", MASK)


@pytest.mark.parametrize(
    "answer",
    ["1.5 mTorr at 2 W", "SOP version 1.55", "version 15", "V20 and 220 V", "lithography", "GeminiSEM"],
)
def test_what_the_answer_says_stays(answer):
    assert MASKER.mask(answer) == answer


@pytest.mark.parametrize(
    "answer", ["关闭阀门 V1，打开阀门 V2", "配方版本 2.0", "Above the baseline pressure"]
)
def test_a_plain_version_or_a_process_word_takes_nothing_out_of_an_answer(answer):
    assert Masker({"pressure"}, {"1", "2", "2.0", "baseline"}).mask(answer) == answer


def test_qa_can_exempt_a_word_and_sees_what_went():
    masker = Masker({"orion"}, {"1"}, never=["Gemini"])

    assert masker.mask("Orion: use the Gemini bonder") == f"{MASK}: use the Gemini bonder"
    assert list(masker.masked) == ["Orion"]


def test_an_ordinary_word_stays_where_the_case_is_about_it():
    asked = "etch-helper, is valve V2 of the litho track shut?"

    shown = MASKER.mask("litho@1.5 and etch-helper say: litho valve V2 is shut", asked)

    assert shown == f"{MASK} and {MASK} say: litho valve V2 is shut"


def test_a_dialog_shows_every_turn_and_no_reasoning():
    case = CaseSpec(
        key="k",
        context=(ChatMessage(role="system", content="You are etch-helper."),),
        turns=(Turn(input_text="first"), Turn(input_text="second")),
        input_text="third",
        expected_output="secret",
    )
    reply = Reply(
        earlier=("<think>secret</think>one", "secret</think>\ntwo"),
        text="three<think>secret",
        reasoning="secret",
    )

    assert [(said.role, said.content) for said in MASKER.dialog(case, reply)] == [
        ("system", f"You are {MASK}."),
        *[("user", "first"), ("assistant", "one"), ("user", "second"), ("assistant", "two")],
        *[("user", "third"), ("assistant", "three")],
    ]
