"""The words by which an answer announces that a number was worked out, and how."""

import re

_WORDS = {
    "mean": (r"mean|averag|avg|median|middle|midpoint|typical|均值|平均|均|中位|中值|中心"),
    "total": (
        r"total|sum\b|combined|together|altogether|in all|cumulat|account|add(?:s|ed|ing)? up|overall"
        r"|whole|full|make up|合计|共|总|累计|加起来|之和|合占|占"
    ),
    "spread": (
        r"range|spread|span|sigma|σ|std|deviation|uniform|vari|within|swing|scatter|peak.to|\bcv\b|±"
        r"|极差|波动|标准差|均匀|以内|之内|幅度|峰峰|散布"
    ),
    "difference": (
        r"gap|delta|δ|differ|margin|headroom|drop|rise|gain|increase|decrease|reduction|shift|drift"
        r"|offset|deviation|excess|short(?:fall|age)|change|decline|cut|room|error|mismatch|dip|usable"
        r"|over(?:run|shoot)|remov|loss|偏差|偏离|差值|差距|相差|余量|裕量|变化|增量|漂移|去除|损失"
        r"|收缩|超[出温限]|缺口|[增降涨跌]幅|剩余|百分点"
    ),
    "limit": (r"limit|window|spec|上限|下限|窗口|规格|范围"),
    "share": (r"\bof\b|share|account|uniform|coverage|make up|占|比|的 ?约? ?\d|均匀|达成"),
    "multiple": (r"times|fold|ratio|selectiv|×|\dx\b|:1|倍|之比|比值|选择比|比例"),
    "capability": (r"\b[cp]pk?\b|σ|sigma"),
    "rate": (r"\bper\b|\ban? (?:hour|day|week|minute)|rate|each|每|速率|[日时周片]均|单位"),
    "forecast": (
        r"would|will|estimat|expect|project|roughly|leav|remain|left|last|预计|估|还[能可剩有需]"
        r"|可[以用]|将|需要|相当于|折"
    ),
    "contrast": (r"compar|versus|vs|against|while|whereas|相比|对比|而|同批|相邻"),
    "waiting": (r"time[d ]*out|wait|retr|超时|等待|重试"),
    "part": (
        r"other|rest\b|remaining|first|last|next|earlier|later|before|after|previous|prior|recent"
        r"|exclud|without|baseline|two|three|four|five|其余|其他|另|前|后|最近|剔除|排除|去掉|除"
        r"|[两三四五]"
    ),
}
CUES = {
    kind: re.compile(rf"(?<![a-z])(?:{words})|(?=[^a-z])(?:{words})", re.IGNORECASE)
    for kind, words in _WORDS.items()
}
OF_ARITHMETIC = CUES.keys() - {"part", "waiting", "contrast"}
# These announce a difference only right beside the number.
BEFORE_A_GAP = re.compile(
    r"(?:\b(?:by|within|up|down|another|extra|only|leav\w+|rose|risen|fell|fallen|lost|gained"
    r"|saves?|adds?|added|grew|climbed|dropped|\w+creased|drifted|shifted|moved|has)"
    r"|[高低多少增减降升涨跌超余剩距厚薄深浅长短快慢宽窄大小早晚缺回加]|提前|落后|还有|再"
    r"|已过)(?:了|出|约|近|有| |about|roughly|around|nearly|almost|just|only|~)*$"
)
AFTER_A_GAP = re.compile(
    r"[ -]*(?:\w+ )?(?:above|below|over|under|more|less|fewer|short|off|apart|from|behind|ahead"
    r"|early|late|past|beyond|inside|outside|left|away|to go|wide|high|low|too|out|remain\w*"
    r"|(?:high|low|thick|thinn|long|short|larg|small|warm|cool|hott|cold|fast|slow|deep|wid)er"
    r"|points?|spare|up|down)\b"
)
CONSEQUENCE = re.compile(
    r"[=≈÷×→]|\b(?:that is|that's|so|which|gives?|or|making|equivalent|therefore|from)\b|即|也就是"
    r"|对应|按|相当|因此|从|约"
)
OUTLOOK = re.compile(
    r"\b(?:would|will|covers?|lasts?|due|enough|good for|in about|expect\w*|project\w*|estimat\w*)\b"
    r"|预计|估算|外推|能撑|可用|还能|后到达|够用|所需时间",
    re.IGNORECASE,
)
NOTICE = re.compile(r"留意|注意|关注|\bnote\b")  # What follows is a statement, though it is urged.
