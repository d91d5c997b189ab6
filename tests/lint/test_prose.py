import pytest

RIGHT = [
    "算子的 optional 机制允许传入空值。",
    "修复了若干问题。``a``, ``b``, ``c``",
    "MISSING(``lib.f``, ``lib.g``, 尚未实现，暂无计划)",
    "**3）再次运行**",
    "2.2 （可选）安装驱动",
    "见 `“训练/推理一致性” <https://example.org>`_ 一节。",
    "输出形状是 [B, T, 类别数]，等于 f(x, y) 在 (0, 1] 上的值。",
    "取值范围（例如 [0, 1)）由 {'a': 1, 'b': 2} 给出。",
    "共 12,000 步，比例 4:3，于 10:30 开始，版本 2.1.0。",
    "下标 i,j 满足 x != y，依次为 x1, x2, ..., xn。",
    "由 He et al. 提出，见 Attention Is All You Need, Vaswani 等人的论文。",
    "详见《Deep Learning: A Survey》和 K. He, X. Zhang 的工作。",
    "可以是 'a,b' 或 \"你好,世界\"。",
    "保存在 ~/数据/train集.txt 或 C:\\\\数据\\\\a 中，后缀为 .pt。",
    "联系 someone@example.org ，或访问 https://example.org/a,b?c=1 。",
    "步骤如下：1) 读取；2) 计算。",
    "示例如下::\n\n    a,b",
    "- **x** (list, tuple) - 输入。",
    "参见 :ref:`a` 、 :ref:`b` 。",
    "读作\\ ``x``\\ 的平方。",
    "高*宽*通道数，即 a**2 与 b**2 之和。",
    "用 and 或 or 连接条件，default 分支最后执行。",
    "会报错 The shape of x must be 2，请检查。",
    "经度和纬度都用浮点数表示。我们试图调整形状。",
    "活跃位置会向外扩张，空洞（dilation）不变。",
    "不要写“阀值”。",
    "请填写 “:作者:” 字段。",
    "该 OP 是否需要梯度。",
    "返回张量（Tensor）。",
    "- **gpu** (bool) - 是否启用。\n\n见 paddle.tensor 模块和 ``tensor`` 参数。",
    "第 1 个维度（axis = 0）是大小为 3 的维度（axis = 1）。",
    "公式 :math:`\\left( a \\right) \\\\ \\{ \\R \\tfrac12` 成立。",
    ".. TODO: 补充说明\n\n.. plot::\n\n    任意,内容\n\n正文见 :red:`甲` 和 :pr:`1`。",
    "版本为 |version|，见 `链接 <https://example.org>`__。",
    ".. include:: links.txt\n\n见 elsewhere_ 的说明。",
    "size : 整数\n    窗口的大小。",
    "这一句是中文，下一段是日文。两种文字写在同一个页面里面。\n\n例はTensor,形状。",
    ".. |今天| date::\n\n写于 |今天|。",
    "默认名字为 [host]_[pid]。\n\n2.1. 当 x 为正数时。",
    "这带来了 1）更快的启动和更小的包。\n\n1.2）另一种办法。",
    "感谢贡献者 (`Ann <https://example.org>`_) ，也感谢读者。",
    "维护者负责制定项目的方向。",
    "请求会对对端的证书做校验，多年来不断的改进让它很稳定。",
    '打开 api 模块：\n\n.. code:: json\n\n    {"api": {}}',
    "必填? Required?",
    "重试次数（最多三次） Number of retries",
    "填写端口（如. ``8080``），或者主机名，例如. ``localhost``。",
    "Plain English, with commas (and brackets). It stays: as it is!",
]


@pytest.mark.parametrize("text", RIGHT)
def test_right_text_has_no_finding(here, text):
    assert here.lint(text + "\n").json["findings"] == []


MENDED = [
    ("是否必填? Linux 上必填。", "是否必填？Linux 上必填。"),
    ("它可以收放自如. 请放心使用。", "它可以收放自如。请放心使用。"),
    ("若为 True,则返回 ``x``;否则报错!", "若为 True，则返回 ``x``；否则报错！"),
    ("形状为 [N, C]. 类型: float32.", "形状为 [N, C]。类型：float32。"),
    ("支持 ``int32``, ``int64`` 或 bool。", "支持 ``int32``、``int64`` 或 bool。"),
    ("支持 'int32' ，'int64'。", "支持 'int32'、'int64'。"),
    ("- **x** (int, 可选) - 数量.", "- **x** (int，可选) - 数量。"),
    ("输入 ``x`` (可为空) ``y`` 不变。", "输入 ``x`` （可为空） ``y`` 不变。"),
    ("输入 (可为空) 不变。", "输入（可为空）不变。"),
    ("形状为 (K * N, M），不变。", "形状为 (K * N, M)，不变。"),
    ("调用 max(x）即可。", "调用 max(x) 即可。"),
    ("默认值为-1，占50%的显存。", "默认值为 -1，占 50% 的显存。"),
    ("详见https://example.org 。", "详见 https://example.org 。"),
    ("调用f()之后为'sum'模式。", "调用 f() 之后为 'sum' 模式。"),
    ("**输入x**的值", "**输入 x** 的值"),
    ("把``a``和``b``相加，得:math:`c`。", "把 ``a`` 和 ``b`` 相加，得 :math:`c`。"),
    ("取 `` x `` 的值。", "取 ``x`` 的值。"),
    ("形状为 :math::`N`。", "形状为 :math:`N`。"),
    ("转为 numpy\\。ndarray，共 １２ 个。", "转为 numpy\\.ndarray，共 12 个。"),
    ("真的吗?!", "真的吗？！"),
    ("论文[1]_提出。\n\n.. [1] 文献。", "论文 [1]_ 提出。\n\n.. [1] 文献。"),
    ("范围是 [-R, R），分为：(1)正数；(2)负数。", "范围是 [-R, R)，分为：(1)正数；(2)负数。"),
    ("𠀀字,与x。", "𠀀字，与 x。"),
    ("前文。\n\n.. note:: 注意\n下一段。", "前文。\n\n.. note:: 注意\n\n下一段。"),
]


@pytest.mark.parametrize(("wrong", "right"), MENDED)
def test_safe_fixes(here, wrong, right):
    assert here.fixed(wrong) == right
    assert here.lint(right).rules == []


@pytest.mark.parametrize(
    ("text", "rule", "fault"),
    [
        ("返回 SparseCooTenstor。", "terms/typo", "Tenstor"),
        ("随机随机采样。", "terms/typo", "随机随机"),
        ("沿 ``axis``` 分割。", "markup/unclosed", "``axis```"),
        ("输出 ``Tensor`", "markup/unclosed", "``"),
        ("见 :mtah:`x`。", "markup/broken-role", "mtah"),
        ("见 :ref:cn_api_x 一节。", "markup/broken-role", ":ref:cn_api_x"),
        ("..note:: 正文", "markup/broken-directive", "..note:: "),
        (".. warnning:: 正文\n\n正文。", "markup/broken-directive", "warnning"),
        ("正文。\n\nCOPY_FROM: lib.relu", "markup/broken-directive", "COPY_FROM: "),
        ("即 :math:`\\frac{a}{b`。", "markup/broken-formula", "{"),
        ("即 :math:`\\alhpa`。", "markup/broken-formula", "alhpa"),
        ("见 :ref:`名称 <cp_api_lib_x>`。", "markup/malformed-ref", "cp_api_lib_x"),
        ("绝对值 |x| 不小于零。", "markup/undefined-reference", "|x|"),
        ('可以是“NCHW"，默认“NHWC”。', "punctuation/unclosed-bracket", "“"),
        ("目前只 support 一组。", "untranslated/word", "support"),
        ("窗口大小为 2（size = 3）。", "claims/gloss", "size = 3"),
    ],
)
def test_the_fault_itself_is_pointed_at(here, text, rule, fault):
    (finding,) = here.lint(text).json["findings"]
    line = text.split("\n")[finding["line"] - 1]
    assert (finding["rule"], line[finding["column"] - 1 : finding["end_column"] - 1]) == (rule, fault)


@pytest.mark.parametrize("name", ["a.md", "a.rst"])
def test_a_control_character_that_code_shows_is_let_be(here, name):
    assert here.lint("响铃字符是 ``\x07``。\n", name=name).rules == []
    assert here.fixed("响铃\x07字符是 ``\x07``。\n", name=name) == "响铃字符是 ``\x07``。\n"
