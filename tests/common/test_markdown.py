import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from common import markdown

PIECES = [
    "<script>",
    "<img src=x onerror=y>",
    "[a](javascript:x)",
    "![a](http://x.y/z)",
    "```",
    "\n",
    "@a",
    "](",
    '"',
    "# ",
]
SAFE_TAG = re.compile(r"</?(p|br|a|pre|code|em|strong|s|h[3-6]|ul|ol|li|blockquote|hr|table|thead|tbody|tr|th|td)[ >]")


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=12).map("".join))
def test_any_text_renders_to_harmless_tags(text):
    rendered = markdown.render(text)
    outside_values = re.sub(r'="[^"]*"', "", rendered)
    assert len(SAFE_TAG.findall(outside_values)) == outside_values.count("<")
    assert 'href="javascript' not in rendered


@pytest.mark.parametrize(
    ("text", "names"),
    [("Hi @ann.", ["ann"]), ("(@é_1-x)", ["é_1-x"]), ("a@example.org", []), ("`@ann`", []), ("[@ann](http://x.y)", [])],
)
def test_what_counts_as_a_mention(text, names):
    asked = []
    markdown.render(text, lambda found: asked.extend(found) or {})
    assert asked == names


def test_code_blocks_keep_their_text():
    assert (
        markdown.render("```\nif a < b:\n    pass\n```")
        == '<pre tabindex="0"><code>if a &lt; b:\n    pass\n</code></pre>\n'
    )


@pytest.mark.parametrize(("lines", "outside"), [(1_000, ""), (1_001, "<p>b</p>")])
def test_a_quotation_runs_on_over_a_bounded_number_of_unmarked_lines(lines, outside):
    assert markdown.render("> a" + "\nb" * lines).partition("</blockquote>")[2].strip() == outside
