"""Formulas that cannot be drawn are in the build's report. MathJax itself is the oracle."""

import json

import pytest

from twindoc.language.tex import KNOWN_NAMES

FAULTY = {
    r"\frac{a}{b": "{ has no partner",
    "D^{+}}": "} has no partner",
    r"\left( a": r"\left has no partner",
    r"\bm{x}": "no command or environment is named bm",
    r"\begin{caases} a \end{caases}": "no command or environment is named caases",
    "a_b_c": "_b_ needs braces",
    "x^{a}^2": "^{a}^ needs braces",
    "x^": "^ needs braces",
    "n = # rows": "# needs braces or a backslash",
}
SOUND = [
    r"\left\{ a \right.",
    r"in_channels_size + x_a^b + {x_a}_b + a\_b\_c",
    r"\text{a_b_c} \textnormal{a_b_c}",
    r"\begin{pmatrix*}[r] a \\b \end{pmatrix*}",
    r"\begin{align} a &= b \tag{1} \end{align}",
    r"\color{#0a0} \# \text{#}",
    r"a &= b \label{a_b_c}",
    r"a % \foo x_a_b",
    r"\verb|\foo_a_b|",
    r"\ce{SO4^2- -> B v ^} \cancel{x}",
]
FAULTS_SHOWN = """async () => {
  await MathJax.startup.promise;
  return [...document.querySelectorAll("article .math")].map(
    (formula) => !formula.matches(":has(mjx-container):not(:has([data-mjx-error], [fill=red]))"));
}"""
NAMES = """async () => {
  await MathJax.startup.promise;
  const tex = MathJax.startup.input[0].parseOptions;
  const handlers = [tex, tex.packageData.get("textmacros").parseOptions]
    .flatMap(({ handlers }) => [handlers.get("macro"), handlers.get("environment")]);
  const names = handlers.flatMap((each) => [...each._configuration])
    .flatMap(({ item }) => [...item.map?.keys() ?? []]);
  return names.map((name) => name.replace(/^\\\\(?=.)|(?<=\\w)\\*$/, "").trim()).filter(Boolean);
}"""


def page(*formulas):
    return "T\n=\n\n" + "".join(f"So :math:`{tex}`.\n\n" for tex in formulas)


def reported(project):
    problems = json.loads(project.build("--format", "json").out)["problems"]
    return [
        (each["path"], each["line"], each["message"])
        for each in problems
        if each["kind"] == "twindoc.formula"
    ]


@pytest.fixture(scope="module")
def report(shared_project):
    shared_project.write("docs/en/index.rst", page(*FAULTY, *SOUND))
    shared_project.write("docs/en/own.rst", page(r"\newcommand{\lb}{\left(}", r"\lb a \right)"))
    shared_project.write("docs/en/required.rst", page(r"\require{cancel} \cancel{x}"))
    shared_project.write("docs/en/only.rst", "T\n=\n\n.. only:: latex\n\n   :math:`\\SI{1}`\n")
    shared_project.write("docs/zh/notes.md", "# 笔记\n\n正文。\n\n$$\n\\sqrt{x\n$$\n")
    return reported(shared_project)


def test_each_is_reported_with_its_place_and_cause_also_from_the_cache(report, shared_project):
    expected = [("docs/en/index.rst", 4 + 2 * number, cause) for number, cause in enumerate(FAULTY.values())]
    expected.append(("docs/zh/notes.md", 5, "{ has no partner"))
    assert [each[:2] for each in report] == [each[:2] for each in expected]
    assert all(cause in message for (*_, message), (*_, cause) in zip(report, expected, strict=True))
    assert reported(shared_project) == report


def test_mathjax_agrees(report, shared_project, open_tab):
    site = (shared_project.root / "build/html/en").as_uri()
    tab = open_tab(f"{site}/index.html")
    assert tab.evaluate(FAULTS_SHOWN) == [True] * len(FAULTY) + [False] * len(SOUND)
    assert set(tab.evaluate(NAMES)) == KNOWN_NAMES  # or bring language/tex_names.txt up to date
    assert open_tab(f"{site}/own.html").evaluate(FAULTS_SHOWN) == [False, False]
    assert open_tab(f"{site}/required.html").evaluate(FAULTS_SHOWN) == [False]


@pytest.mark.parametrize(
    ("setting", "lines"),
    [
        ("", [4, 6, 8]),
        ('mathjax3_config = {"tex": {"macros": {"RR": "R"}}}', [6, 8]),
        ('mathjax3_config = {"tex": {"packages": {"[+]": ["physics"]}}}', [8]),
        ('mathjax_path = "own.js"', [8]),
        ('html_js_files = ["macros.js"]', [8]),
        ('suppress_warnings = ["twindoc.formula"]', []),
    ],
)
def test_a_project_s_own_commands_are_no_faults(project, setting, lines):
    project.write("docs/conf.py", f'extensions = ["twindoc"]\nhtml_theme = "twindoc"\n{setting}\n')
    project.write("docs/index.rst", page(r"\RR", r"\dv{x}", "{"))
    log = project.sphinx().log
    assert [line for line in (4, 6, 8) if f"index.rst:{line}: WARNING: cannot draw" in log] == lines


def test_a_macro_taken_from_conf_py_is_missed_at_the_next_build(project):
    project.write("docs/index.rst", page(r"\RR"))
    project.write("docs/conf.py", 'mathjax3_config = {"tex": {"macros": {"RR": "R"}}}\n')
    assert reported(project) == []
    project.edit("docs/conf.py", "RR", "NN")
    assert [line for _, line, _ in reported(project)] == [4]
