"""In MDX the prose is fixed, and the JavaScript keeps its bytes."""

import pytest

PROSE, FIXED = "先安装,再运行。", "先安装，再运行。"


@pytest.mark.parametrize(
    "page",
    [
        "import Chart from './图表,第1版.js';\nimport {A, B} from '@site/组件a';\n\n@@",
        "export const Tip = ({children}) => {\n  const a = '你,好';\n\n  return <b>你,{a}好</b>;\n};\n\n@@",
        "export const words = [\n  '你好,世界',\n  '再见,世界',\n];\n\n@@",
        "<Tabs\n  values={[\n    {label: '中,文'},\n\n    {label: '英文en'},\n  ]}>\n@@\n</Tabs>",
        '<TabItem label="安装,配置">\n```js\nconst a = 1\n\n// 注释,保留\n```\n</TabItem>\n\n@@',
        "<Tabs>\n  <TabItem label='一,二'>\n\n  @@\n\n  </TabItem>\n</Tabs>",
        "@@共有 {items.length > 1 ? '多个,若干' : '1个'} 条。",
        "@@点击 <Button onClick={() => say('你好,世界')} title=\"提示,说明\">这里</Button>。",
        "<div onClick={() => say('你好,世界')}>\n@@\n</div>",
        "{/* 注释,保留\n\n还是注释,保留 */}\n\n@@",
        "- 列表\n\n  <Chart title={'标题,副标题'} />\n\n  @@",
        "> <Chart title={'标题,副标题'} />\n>\n> @@",
        "<Badge :text=\"ok ? '是,对' : '否'\" @click=\"say('你,好')\" />\n\n@@",
        "<script setup>\nconst a = '你好,世界'\n\nconst b = '再见,世界'\n</script>\n\n@@",
        ":::tip[标题]\n@@\n:::",
        "import 语句要放在开头。@@",
    ],
)
@pytest.mark.parametrize("name", ["a.mdx", "a.md"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_the_prose_is_fixed(here, page, name, line_end):
    page = f"{page}\n".replace("\n", line_end)
    assert here.fixed(page.replace("@@", PROSE), "--unsafe-fixes", name=name) == page.replace("@@", FIXED)


@pytest.mark.parametrize(
    "piece", ["{", "{ a }", "<A ", "<A b={", "<A>", "export const a = {\n", "<div a={} ", "import "]
)
def test_what_is_never_closed_is_read_as_text(here, piece):
    assert "punctuation/half-width" in here.lint(f"{PROSE * 100}\n\n{piece * 400}尾。\n", name="a.mdx").rules


@pytest.mark.parametrize(
    ("name", "type_name"), [("a.md", r"Store<Id, S, A\>"), ("a.rst", "dict<string, int>")]
)
def test_the_arguments_of_a_type_keep_their_commas(here, name, type_name):
    assert here.fixed(f"{PROSE}返回 {type_name} 类型。\n", name=name) == f"{FIXED}返回 {type_name} 类型。\n"
