"""Homework as plain text: without LaTeX, subscripts, list marks or the middle of a calculation."""

import re
from collections.abc import Callable, Sequence

from tracer.core import parsing

# Letter for letter, so that places in the text stay as they are.
_SIMPLIFIED = str.maketrans(
    "輪類組為與終後個點離質併並結聲邊對鄰達順輪誤總價變斂數於屬歸從這現們將時長徑裂單終計選擇較遠"
    "則兩間內標號樣級層樹況寫驗過還進應該關係圖處經發調換給當會來無沒開啟確實際據權陣隸協異值際疊雜訊",
    "轮类组为与终后个点离质并并结声边对邻达顺轮误总价变敛数于属归从这现们将时长径裂单终计选择较远"
    "则两间内标号样级层树况写验过还进应该关系图处经发调换给当会来无没开启确实际据权阵隶协异值际迭杂讯",
)
_MACROS = {"sqrt": "√", "mu": "μ", "approx": "≈", "to": "→", "rightarrow": "→", "Rightarrow": "→"}
_MACROS |= {"times": "*", "cdot": "*", "in": "∈", "cup": "∪", "infty": "∞", "emptyset": "∅"}
_MACROS |= {"epsilon": "ε", "varepsilon": "ε", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥"}
_MACROS |= {"min": "min", "max": "max", "lambda": "λ", "quad": ",", "qquad": ","}
_MACROS |= {"item": "\n", "Delta": "Δ", "lVert": "‖", "rVert": "‖", "implies": "→", "mid": "|"}
_LATEX = (
    (r"\\(?:begin|end)\{[a-z*]+\}|&(?= ?(?:=|\\approx))|\\(?:left|right|[bB]igg?)\b", ""),
    (r"\\(?:text|math|operatorname|bold|bar|vec|hat|emph)[a-z]*\{([^{}]*)\}", r"\1"),
    (r"\^\{?\(\d+\)\}?|\$|\\[()\[\],;! ]|\*\*(?![\d(])|`", " "),
    (r"\\\|", "‖"),
    (r"_\{?\\(?:var)?epsilon\}?", "ε"),
    (r"([_^])\{([\w.]*)\}", r"\1\2"),
    (r"(?<=[^\W\d])_\{([^{}]*)\}(?=\()", ""),
    (r"(?<=[^\W\d])_\{([^{}]*)\}", r"(\1)"),
    (r"\bd_?\((\w+)\)(\w\d*)(?= ?=)", r"d(\1, \2)"),
    (r"\\[dt]?frac ?(\d)(\d)", r"\1/\2"),
    (r"\\sqrt\{([^{}]*)\}", r"√(\1)"),
    (r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1)/(\2)"),
    (r"\\sqrt\{([^{}]*)\}", r"√(\1)"),
    (r"\\\\", "\n"),
    (r"\\(?=[{}])", ""),
)
_REWRITES = (
    (r"\|([A-Za-z][\wε]*(?:\([^()|]*\))?)\|(?= ?[=<>≥≤])", r" size \1"),
    (r"(?<=[a-z])n['’]t\b", " not"),
    (r"(?<=\d) \([\d. ]+(?:\+[\d. ]+)+\)(?! ?[-+*/=])", ""),
    (r"--+ ?(√?\d[\d.]*) ?-+>", r" @ \1 →"),
    (r"(?i)\bpart \([a-h]\)|\((?:\w ?= ?[^\W\d]\w+,? ?){2,}\)|[\u0302\u0303]", ""),
    (r"(?m)^\d{1,2} ?\([a-h]\)(?=\s)|\(\d+ ?分\)|[\[(]\d+ marks?[\])]", ""),
    (
        r"(?i)\bthe (?:other|remaining) (?:t[wh]\w+|f[oi]\w+|six|seven|\d)(?: points)?\b"
        r"(?! (?:cl|gr|ce|me|di|pa))",
        "the rest",
    ),
    (
        r"(?:其[余餘他]|剩下|剩余|另外)的?[两兩三四五六七八九\d](?:[个個](?![簇类類中组])[点點]?|[点點])",
        "其余",
    ),
    (r"x\u0304_?(\d?)(?=.*ȳ)|ȳ_?(?=\d? ?=)", lambda x: "y" if x[1] is None else f"m{x[1]} x{x[1]}"),
    (r"-+>|=+>|[⇒⟶➔➜↦]", "→"),
    (r"\( ?(\d+)(?:,(\d+))? ?; ?(\d+)(?:,(\d+))? ?\)", r"(\1.\2, \3.\4)"),  # `(9; 7,5)`
    (r"(?<=\d)\.(?=, \d|\))", ""),
    (r"(?m)(?<=[:,、 ])-(?=[,、] ?[\d-])|(?<=\d, )-$|(?<=\()-(?=\))", "∞"),
    (r"(?:[xy]\u0304|ȳ|\b[xy]-?bar)_?", "mean "),
    (r"\b[A-Z]_?i ?= ?\{[a-z]_?i\}|(?<=[\])])T\b|(?<=‖)_?[12]\b|\(\* ?=.*", ""),
    (r"[横橫]坐[标標]|[纵縱]坐[标標]", lambda axis: " x " if axis[0][0] in "横橫" else " y "),
    (r"\b(\w{1,3}) ?\(\d\) ?= ?\1 ?\(\d\)", " unchanged "),
    (r"(?<=[,(]) ?[ij] ?= ?1, ?2(?:, ?[\d.…k]+)*|\bD\^?\(?\d\)? ?[=:](?=\s*\n|\s*[A-Z])", ""),
    (r"(?m)\bQ: ?(.*\?\s*)A:", r"\1"),
    (r"(?m)^\(1\).*", lambda line: re.sub(r"(?<=\s)\([2-9]\)(?= ?[{\w])", ";", line[0])),
    (r"(?m)^\(a\).*", lambda line: re.sub(r"(?<=[;.]) ?\([b-h]\)(?= ?[{\w])", "", line[0])),
    (r"(?i)\b(?:hw|homework|problem|question|exercise) \d+\b(?![.,]\d),?", ""),
    (r"(?<=[\d)])(?:\.{3}|…)(?![\w.])", ""),
    (r"(?<=\w)['’](?:s|re|ll|ve|d)\b|\^T\b|(?<=same as )\d\)?(?![\d.])", ""),
    (r"(?:‖|\|\|?) ?([^\W\d]\w*) ?- ?([^\W\d]\w*) ?(?:‖|\|\|?)(?=(?:\^2)? ?[=≈])", r"d(\1,\2)"),
    (r"\| ?[xp]i? ?- ?([^\W\d]\w*) ?\|", r"distance to \1"),
    (
        r"(?i),? ?(?:with )?(?:-1|\b0(?= mean)) ?(?:means|meaning|is|=|for|表示|代表|为)"
        r" ?(?:noise|outliers?|噪[声音]点?)",
        "",
    ),
    (r"(?i)\b(avg|dist|approx|max|min|iter|pts?|obs)\.(?= [a-z\d])", r"\1"),
    (r"第 ?[\d一二三四五六七八九十]+ ?(?:小?[题題问問章节節周]|次作[业業])", " "),
    (r"[习習]?[题題] ?\d[\d.]*(?=[:\s])", " "),
    (r"(?im)^[ \t]*(?:question|exercise|problem|homework|hw|task|ex)\.? ?\d[\d.]*[a-h]?\b", ""),
    (r"(?m)^[ \t]*Q\d+ ?(?=\(?[a-h]\))", ""),
    (r"(?im)^[ \t]*(?:name|student|student id|id|date) ?: ?[^\s=({].*", ""),
    (r"(?:姓名|[学學][号號]|班[级級])(?: ?: ?\w+| ?\d+)", ""),
    (r"(?m)^[ \t]*(?:[-*•>]|#+)[ \t]+", ""),
    (r"(?m)(?:^|(?<=[解答]:)|(?<=;))[ \t]*\(\d\)(?=[ \t]*[^\s\d,=:;.])", ""),
    (
        r"(?m)^[ \t]*(?:\(?(?:\d{1,2}|[a-h]|[iv]+)\)|\d{1,2}\.(?!\d))(?=[ \t]*[^\s\d,=:])"
        r"|^\(?[a-h]\)$",
        "",
    ),
    (
        r"(?i)\b(?:\d|one|two|three) ?(?:dp|d\.p\.?|decimals?\b|s\.?f\b)"
        r"|保留\w位|\b[123]-?D\b(?! ?=)",
        "",
    ),
    (r" ?\(\)(?=[\s:;]|$)(?<![=:] \(\))|(?m:^\* ?=.*)", ""),
)
# What stands before `=` and names nothing: `|4 - 1| + |2 - 2|`, `max(6, 5)` or `(b - a)/max(a, b)`.
_OPERAND = (
    r"(?:(?:√|sqrt|根号|min|max|median|med|mean|avg)?"
    r"[({\[](?:[-+*/^√\d., ]|\([-+*/^√\d., ]{1,99}\)){1,200}[)}\]]"
    r"|√?\d[\d.]{0,20}|\|[-+\d.() ]{1,40}\|"
    r"|\([a-z] ?- ?[a-z]\)|(?:min|max)\([a-z], ?[a-z]\))(?:\^2)?"
)
_CALCULATION = re.compile(
    rf"(?<![A-Za-z\d.)}}]){_OPERAND}(?: ?[-+*/] ?{_OPERAND}){{0,60}} ?(?=[=≈] ?[-\d√(])"
)
_COORDINATE = r" ?[=≈为] ?([-\d./]*\d)"
_PLACE = re.compile(rf"\bx(\d?){_COORDINATE}[,、 ]+y\1{_COORDINATE}(?:[,、 ]+z\1{_COORDINATE})?")
_OPERATION = re.compile(r"[\d)|] ?[-+*/]|√|sqrt|min|max|med|mean|avg|\|")


def plain_line(line: str) -> str:
    """Without what ends or rules a row of a LaTeX table."""
    line = re.sub(r"\\(?:hline|[a-z]+rule)|\\(?:begin|end)\{tabular\}.*", "", line)
    return (
        re.sub(r"\\\\\s*$|^\[1\]|^\s*[-*•] (?=[^\W\d])", "", line)
        .replace("，", ",")
        .replace("｜", "|")
    )


def plain(text: str) -> str:
    text = re.sub(r"[①-⑳]|(?<![^\n])\d{1,2}、(?!\d)", "\n", text).replace("。", ";")
    text = re.sub("[\ufeff\u200b-\u200f\u2060\r\0]", "", text).replace("⁽", "^(")
    # 、 parts a list where ， may part clauses, so it is kept.
    text = parsing.normal(text.replace("、", "\0")).replace("\0", "、")
    text = _rewritten(text, _LATEX)
    text = re.sub(r"\\([A-Za-z]+)", lambda macro: _MACROS.get(macro[1], ""), text)
    return re.sub(r"\(\([^\n]{5,2000}\) ?: ?[\d.]+", _merges, _rewritten(text, _REWRITES))


def _merges(tree: re.Match[str]) -> str:
    """`((A, B): 1, C): 3` as its merges, from the lowest."""
    opened, found = [], []
    for bracket in re.finditer(r"\(|\) ?(?:: ?(\d+(?:\.\d+)?))?", tree[0]):
        if bracket[0] == "(":
            opened.append(bracket.end())
        elif not (opened and bracket[1]):
            return tree[0]
        else:
            members = re.sub(r"[()]|: ?[\d.]+", "", tree[0][opened.pop() : bracket.start()])
            found.append((float(bracket[1]), f"{{{members}}} @ {bracket[1]}"))
    return "; ".join(merge for _, merge in sorted(found))


def _rewritten(text: str, rules: Sequence[tuple[str, str | Callable[[re.Match[str]], str]]]) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text


def simple(text: str) -> str:
    """In lower case and Simplified characters, at the same length."""
    lower = text.lower()
    return (lower if len(lower) == len(text) else text).translate(_SIMPLIFIED)


def without_working(text: str) -> str:
    """Of `d = √(9 + 16) = √25 = 5`, what is asked for and the end."""
    outline, depth = [], 0
    for sign in text:
        depth = 0 if sign == "\n" else depth - (sign in ")]}" and depth > 0)
        outline.append("_" if depth else sign)
        depth += sign in "([{"
    for found in reversed(list(re.finditer(r"[=≈]([^=≈,、;:→\n]*)(?=[=≈])", "".join(outline)))):
        middle = re.sub(r"\s*([-+*/^∪√])\s*|\s+(?=[(\[{])", r"\1", found[1].strip())
        if not re.search(r"[\s一-鿿<>≤≥]|[)}][^\W\d]", middle.replace("根号", "")):
            text = text[: found.start()] + text[found.end() :]
    text = _CALCULATION.sub(lambda found: "" if _OPERATION.search(found[0]) else found[0], text)
    return _PLACE.sub(lambda found: f"({', '.join(filter(None, found.groups()[1:]))})", text)
