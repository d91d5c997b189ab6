"""Which model is asked, and how."""

import os
import re
from dataclasses import dataclass

from twindoc.project.messages import Text, TwindocError
from twindoc.project.tables import Table

ENDPOINT_VARIABLE = "TWINDOC_ENDPOINT"  # overrides the settings
_ADDRESS = re.compile(r"https?://(?:[\w.-]+|\[[\w:]+\])(?::\d{1,5})?(?:/\S*)?")
_NO_ADDRESS = Text(" is no http(s) address", " 不是 http(s) 地址")
_RANGES = {"timeout": (0.001, 1e9), "retries": (0, 1e9), "max-tokens": (0, 1e9), "concurrency": (1, 256)}


@dataclass(frozen=True)
class ModelOptions:
    endpoint: str = ""  # with none, nothing is sent anywhere
    model: str = ""
    timeout: float = 180  # seconds for a request
    retries: int = 3
    max_tokens: int = 0  # in a reply; 0 leaves that to the server
    concurrency: int = 4  # requests at a time

    def check(self, table: Table) -> None:
        """`table` holds these options, and is where an error points."""
        own_endpoint = os.environ.get(ENDPOINT_VARIABLE)
        if self.endpoint and not self.model:
            raise table.error("endpoint", Text("name the model too", "还需要设置 model"))
        if self.model and not (own_endpoint or self.endpoint):
            cause = Text(
                f"set endpoint or {ENDPOINT_VARIABLE} too", f"还需要设置 endpoint 或 {ENDPOINT_VARIABLE}"
            )
            raise table.error("model", cause) if "model" in table.values else TwindocError(cause)
        if own_endpoint and not _ADDRESS.fullmatch(own_endpoint):
            raise TwindocError(Text(ENDPOINT_VARIABLE, ENDPOINT_VARIABLE).then(_NO_ADDRESS))
        if self.endpoint and not _ADDRESS.fullmatch(self.endpoint):
            raise table.error("endpoint", Text("endpoint", "endpoint").then(_NO_ADDRESS))
        for key, (least, most) in _RANGES.items():
            if not least <= table.values.get(key, least) <= most:
                raise table.error(key, Text(f"{key} is out of range", f"{key} 超出了取值范围"))
