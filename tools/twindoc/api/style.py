"""House style, from the `style` table of the settings."""

from dataclasses import dataclass, field
from typing import Literal

UPPER = "__upper"  # tells apart the files and labels of names that differ only in case

OPTIONAL_MARK = "可选"  # beside the type of a parameter that has a default

Role = Literal[
    "parameters", "keywords", "shape", "returns", "raises", "examples", "attributes", "methods", "other"
]
Form = Literal["title", "bold", "plain"]  # of a section's heading

# The first spelling of each is the default; the others are understood.
HEADINGS: dict[Role, tuple[str, ...]] = {
    "parameters": ("参数", "参数说明", "参数列表", "Parameters", "Args", "Arguments"),
    "keywords": ("关键字参数", "其他参数", "Keyword Args", "Keyword Arguments"),
    "shape": ("形状", "Shape", "Shapes"),
    "returns": ("返回", "返回值", "Returns", "Return"),
    "raises": ("异常", "抛出异常", "Raises"),
    "examples": ("代码示例", "示例代码", "使用示例", "代码实例", "示例", "样例", "Examples", "Example"),
    "attributes": ("属性", "Attributes"),
    "methods": ("方法", "Methods"),
    "other": (
        *("返回类型", "输入", "输出", "调用参数", "注意", "说明", "产出", "接收值", "警告信息"),
        *("Inputs", "Outputs", "Notes"),
    ),
}


@dataclass(frozen=True, eq=False)
class Style:
    spacing: Literal["always", "never", "any"] = "always"  # between Chinese and Latin or digits
    after_latin: Literal["full", "any"] = "full"  # the width of a mark that follows an English word
    between_latin: Literal["full", "any"] = "full"  # that of a comma between two, as in a list of names
    brackets: Literal["full", "any"] = "full"  # their width
    after_stop: Literal["nothing", "any"] = "nothing"  # "any" allows a space after 。
    after_name: Literal["full", "any"] = "full"  # the width of the colon after a label, as in "name: 说明"
    spellings: tuple[str, ...] = ()  # the house's own letter case of terms
    separator: str = " - "  # after a parameter's type
    label: str = "cn_api_{underscored}"  # "" for no label
    title: str = "{short}"
    sections: Literal["titles", "plain", "any"] = "titles"  # "plain" is 参数： on a line of its own
    mark_optional: bool = True  # is OPTIONAL_MARK required of a parameter that has a default?
    libraries: tuple[str, ...] = ("np", "numpy")  # that begin dotted names in prose, besides the page's own
    internal_types: tuple[str, ...] = ("DenseTensor", "LoDTensor", "LodTensor")  # a page may just say Tensor
    headings: dict[str, str] = field(default_factory=dict)  # by role

    def heading(self, role: Role) -> str:
        return self.headings.get(role, HEADINGS[role][0])

    def label_of(self, name: str) -> str:
        return _fill(self.label, name)

    def title_of(self, name: str) -> str:
        return _fill(self.title, name)

    @property
    def label_prefix(self) -> str:
        return self.label.partition("{")[0]


def name_forms(name: str) -> dict[str, str]:
    """What each placeholder of a label or a title stands for."""
    return {"{name}": name, "{underscored}": name.replace(".", "_"), "{short}": name.rpartition(".")[2]}


def _fill(pattern: str, name: str) -> str:
    for placeholder, form in name_forms(name).items():
        pattern = pattern.replace(placeholder, form)
    return pattern
