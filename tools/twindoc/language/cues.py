"""The words that open a condition, and those that deny.

Each list is the source of a pattern for `re.ASCII`, under which a Latin word ends where Chinese begins.
"""

import re

IF = r"如果|假如|假设|若(?!干)|(?<![应适相恰])当(?!前|作|成|做)|\b(?:[Ii]f|[Ww]hen|[Uu]nless)\b"
OTHERWISE = r"否则|反之|\b(?:[Oo]therwise|else)\b"

# Without the idioms that deny nothing (不同, 是不是, "not only"), and comparisons (不超过, "no more than").
NOT = (
    r"(?<![或者得])不(?!(?<=[是可会能要需用]不)[是可会能要需用]|[同停过仅但断少足管论然等一久错变妨止失]"
    r"|[大小低高少多]于|.?超过|透明度)|(?<!有)没有|无[法需须]|并非|切?勿|n['’]t\b"
    r"|\b(?:[Cc]annot|[Nn]ever|(?<!or )[Nn]ot?(?!\s+(?:only|matter|equal|exceed|(?:be\s+)?\w+\s+than)|\.))\b"
)
# These deny too, but the other language is as likely to have one word for the whole: 未知 is "unknown".
DENIAL = rf"{NOT}|未|\b(?:neither|nor|without)\b"

NEGATOR = re.compile(NOT, re.ASCII)
# Whatever may translate a negation, though it need not be one.
NEGATIVE = re.compile(
    r"[不没沒无無未非否勿别別禁免缺仅只才除忽略错误失异空难拒止少]|跳过|保持|可选|而是|取消|相反|之前|[以之]外"
    r"|n['’]t\b|!=|\\neq|\b(?:not?|cannot|never|nothing|neither|nor|non(?!e\b)\w*|none\W+of|without|unless"
    r"|only|instead|rather|otherwise|else|empty|false|off|most|whether|free|left|until|before|outside|beyond"
    r"|too|any|either|than|zero|de-|yet|still|whole|kept|same|\w*less"
    r"|(?:un(?!i[tof]|der)|dis(?!t|p|cr)|i[mlr](?:m|pos|l|r|pr)|mal|mis"
    r"|in(?:val|com|con[sv]|cor|dep|eff|fin|act|suf|acc|var|vis|ex|ap|se)"
    r"|except|ignor|skip|omit|exclu|avoid|prevent|fail|lack|absen|differ|vary|varie|distinct|optional"
    r"|stop|remain|leave|forbid|prohibit|refus|reject|deprecat|error|few|remov|drop|discard|hid|wrong|silent"
    r"|oppos|difficult|isolat)\w*)\b",
    re.ASCII | re.IGNORECASE,
)
