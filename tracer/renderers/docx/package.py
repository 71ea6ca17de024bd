"""The parts of a Word file round its text: styles, settings, the footer and the pictures."""

import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from tracer.renderers import omml
from tracer.renderers.docx.text import MARGIN, PAGE, WIDTH, paragraph, run, xml_text
from tracer.renderers.look import Look

_SCHEMAS = "http://schemas.openxmlformats.org"
_LINKS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_NAMESPACES = f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{_LINKS}"'
DRAWING = f"{_SCHEMAS}/drawingml/2006"
# pandoc finds equations and pictures only by prefixes that the root declares.
_INNER = (
    f'xmlns:m="{omml.NAMESPACE}" xmlns:wp="{DRAWING}/wordprocessingDrawing" '
    f'xmlns:a="{DRAWING}/main" xmlns:pic="{DRAWING}/picture"'
)
_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
_PARTS = ("styles", "settings", "footer")
# The language of Chinese text, and the fonts of its body and its headings.
_SIMPLIFIED, _TRADITIONAL = ("zh-CN", "SimSun", "SimHei"), ("zh-TW", "PMingLiU", "PMingLiU")
_CENTERED = '<w:jc w:val="center"/>'
# Exact, since Chinese fonts differ by a third in the height of their lines.
_CELL = '<w:spacing w:before="0" w:after="20" w:line="250" w:lineRule="exact"/>'


def write(path: Path, body: str, pictures: Sequence[bytes], look: Look, lang: str) -> None:
    images = {f"image{n}": picture for n, picture in enumerate(pictures, 1)}
    links = [(part, part, f"{part}.xml") for part in _PARTS]
    links += [(name, "image", f"media/{name}.png") for name in images]
    number = f'<w:fldSimple w:instr="PAGE">{run("1")}</w:fldSimple>'
    parts = {
        "[Content_Types].xml": _types(),
        "_rels/.rels": _relationships([("document", "officeDocument", "word/document.xml")]),
        "word/document.xml": _document(body, look.palette.paper),
        "word/_rels/document.xml.rels": _relationships(links),
        "word/styles.xml": _styles(look, lang),
        "word/settings.xml": _settings(),
        "word/footer.xml": f"<w:ftr {_NAMESPACES}>{paragraph(number, 'Footer')}</w:ftr>",
    }
    with zipfile.ZipFile(path, "w") as file:  # undated, so that the same run gives the same bytes
        for name, xml in parts.items():
            text = f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{xml}'
            file.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
        for name, picture in images.items():
            file.writestr(zipfile.ZipInfo(f"word/media/{name}.png"), picture)


def _types() -> str:
    kinds = {"document": "document.main"} | {part: part for part in _PARTS}
    own = "".join(
        f'<Override PartName="/word/{part}.xml" ContentType="{_TYPE}.{kind}+xml"/>'
        for part, kind in kinds.items()
    )
    return (
        f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        '<Default Extension="xml" ContentType="application/xml"/>'
        f'<Default Extension="png" ContentType="image/png"/>{own}</Types>'
    )


def _relationships(links: Iterable[tuple[str, str, str]]) -> str:
    each = "".join(
        f'<Relationship Id="{name}" Type="{_LINKS}/{kind}" Target="{target}"/>'
        for name, kind, target in links
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{each}</Relationships>'


def _document(body: str, paper: str) -> str:
    background = f'<w:background w:color="{paper[1:]}"/>' * (paper != "#ffffff")
    margins = " ".join(f'w:{side}="{MARGIN}"' for side in ("top", "right", "bottom", "left"))
    return (
        f"<w:document {_NAMESPACES} {_INNER}>{background}<w:body>{body}<w:sectPr>"
        '<w:footerReference w:type="default" r:id="footer"/>'
        f'<w:pgSz w:w="{PAGE[0]}" w:h="{PAGE[1]}"/>'
        f'<w:pgMar {margins} w:header="567" w:footer="567" w:gutter="0"/>'
        "</w:sectPr></w:body></w:document>"
    )


def _settings() -> str:
    """Without a compatibility mode, Word treats the file as one from 2007."""
    return (
        f"<w:settings {_NAMESPACES}><w:displayBackgroundShape/><w:compat><w:compatSetting "
        'w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/>'
        "</w:compat></w:settings>"
    )


def _styles(look: Look, lang: str) -> str:
    chinese, serif, sans = _TRADITIONAL if lang == "zh-TW" else _SIMPLIFIED
    latin, theme = xml_text(look.fonts.latin or "Times New Roman"), look.palette
    serif, sans = (xml_text(look.fonts.chinese or font) for font in (serif, sans))
    body = (
        f'<w:rFonts w:ascii="{latin}" w:hAnsi="{latin}" w:cs="{latin}" w:eastAsia="{serif}"/>'
        f'<w:color w:val="{theme.ink[1:]}"/>{_size(10.5)}'
        f'<w:lang w:val="en-GB" w:eastAsia="{chinese}"/>'
    )
    heading = f'<w:rFonts w:eastAsia="{sans}"/><w:b/>'
    keep, outline = "<w:keepNext/>", '<w:outlineLvl w:val="{}"/>'.format
    marks = f'<w:tabs><w:tab w:val="right" w:pos="{WIDTH}"/></w:tabs>'
    hanging = '<w:ind w:left="780" w:hanging="560"/>'
    styles = [
        _style("heading 1", keep + _space(6, 10) + _CENTERED + outline(0), heading + _size(16)),
        _style("heading 2", keep + _space(12, 5) + outline(1), heading + _size(12)),
        _style("Body Text", _space(3, 2, 1.08)),
        _style("Part", marks + _space(1, 3, 1.15) + hanging),
        _style("Working", _space(1, 2) + '<w:ind w:left="420"/>'),
        _style("Note", _space(1, 3), f'<w:color w:val="{theme.muted[1:]}"/>{_size(9)}'),
        _style("caption", keep + _space(3, 2) + _CENTERED, "<w:b/>" + _size(9.5)),
        _style("Figure", _space(2, 4) + _CENTERED),
        _style("Cell", _CELL + _CENTERED, _size(9.5)),
        _style("Gap", '<w:spacing w:line="100" w:lineRule="exact"/>', _size(2)),
        _style("footer", _CENTERED, _size(9)),
    ]
    return (
        f"<w:styles {_NAMESPACES}><w:docDefaults><w:rPrDefault><w:rPr>{body}</w:rPr></w:rPrDefault>"
        '</w:docDefaults><w:style w:type="paragraph" w:default="1" w:styleId="Normal">'
        f'<w:name w:val="Normal"/></w:style>{"".join(styles)}{_rules(theme.muted)}</w:styles>'
    )


def _style(name: str, layout: str, face: str = "") -> str:
    return (
        f'<w:style w:type="paragraph" w:styleId="{name.title().replace(" ", "")}">'
        f'<w:name w:val="{name}"/><w:basedOn w:val="Normal"/><w:qFormat/>'
        f"<w:pPr>{layout}</w:pPr><w:rPr>{face}</w:rPr></w:style>"
    )


def _space(before: float, after: float, lines: float = 1) -> str:
    round_it = f'w:before="{before * 20:.0f}" w:after="{after * 20:.0f}"'
    return f'<w:spacing {round_it} w:line="{lines * 240:.0f}" w:lineRule="auto"/>'


def _size(points: float) -> str:
    return f'<w:sz w:val="{points * 2:.0f}"/>'


def _rules(color: str) -> str:
    sides = ("top", "left", "bottom", "right", "insideH", "insideV")
    lines = "".join(f'<w:{side} w:val="single" w:sz="4" w:color="{color[1:]}"/>' for side in sides)
    padding = '<w:left w:w="60" w:type="dxa"/><w:right w:w="60" w:type="dxa"/>'
    return (
        '<w:style w:type="table" w:styleId="TableGrid"><w:name w:val="Table Grid"/><w:tblPr>'
        f"<w:tblBorders>{lines}</w:tblBorders><w:tblCellMar>{padding}</w:tblCellMar></w:tblPr>"
        "</w:style>"
    )
