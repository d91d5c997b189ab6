"""How pages spell data types. The patterns are for `re.ASCII`."""

import re

NUMERIC = r"(?:u?int(?:8|16|32|64)|b?float16|float(?:32|64)|complex(?:64|128))"
NAME = rf"(?:{NUMERIC}|bool)"
SHORT_NAME = r"[bf][fp]\d\d"  # fp16
LOOSE_NAME = rf"{NUMERIC} ?/ ?\d|\b(?:{SHORT_NAME}|double|half|floating|integer)\b|浮点|整[型数]"

DTYPE = re.compile(rf"\b{NAME}\b", re.ASCII)
