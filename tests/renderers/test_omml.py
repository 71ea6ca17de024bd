"""Office equations, read back by their structure."""

import pytest
from lxml import etree

import tracer
from tracer.pages import Frac, Root, Sub, Sup, Var, plain, row
from tracer.renderers.omml import display, equation


def outline(element):
    """f[num[1] den[2]] for a half."""
    name = etree.QName(element).localname
    if name == "r":
        return element[-1].text
    return f"{name}[{' '.join(outline(e) for e in element if not e.tag.endswith('Pr'))}]"


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (Frac("1 + 3", "2"), "f[num[1 + 3] den[2]]"),
        (Root(row("(3 − 0)", Sup("2"))), "rad[deg[] e[sSup[e[( 3 − 0 )] sup[2]]]]"),
        ("1 + 12.5²", "1 + sSup[e[12.5] sup[2]]"),
        (row(Var("σ"), Sup("2"), Sub("j")), "sSubSup[e[σ] sub[j] sup[2]]"),
        (row("2", Sup("3"), Sup("4")), "sSup[e[sSup[e[2] sup[3]]] sup[4]]"),
        (row("(", Frac("1", "2"), ")"), "d[e[f[num[1] den[2]]]]"),
        (row("((", Root("2"), "))"), "d[e[d[e[rad[deg[] e[2]]]]]]"),
        (row("4 ", "× ", "3"), "4 × 3"),
        ("|1 − 2| + |3|", "d[e[1 − 2]] + d[e[3]]"),
        (Var("x\u0304"), "acc[e[x]]"),
        (Var("ȳ"), "acc[e[y]]"),
        ("a) <&\x00(", "a ) < &   ("),
    ],
)
def test_the_tree_is_kept(formula, expected):
    assert outline(etree.fromstring(equation(formula))) == f"oMath[{expected}]"


def test_names_are_text_and_variables_are_not():
    root = etree.fromstring(equation(row(Var("d"), "(北京, P1) = 3")))
    upright = root.xpath("//*[local-name()='nor']/../../*[local-name()='t']/text()")
    assert upright == ["北京", ", ", "P1"]


@pytest.mark.parametrize("name", ["p1-p6", "height-weight", "entropy-fruit", "score-seven"])
def test_no_digit_of_an_example_is_lost(name):
    for formula in (f for page in tracer.example(name).pages for f in page.formulas):
        written = "".join(etree.fromstring(display(formula)).itertext())
        digits = (sorted(filter(str.isdigit, text)) for text in (written, plain(formula)))
        assert next(digits) == sorted(d.translate({178: "2", 179: "3"}) for d in next(digits))
