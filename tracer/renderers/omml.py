"""Formulas as Office equations (OMML), which Word and PowerPoint write alike but for their type."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple
from xml.sax.saxutils import escape

from tracer.pages import Formula, Frac, Root, Sub, Sup, Var, plain
from tracer.pages.formula import flat
from tracer.renderers.document import printable

NAMESPACE = "http://schemas.openxmlformats.org/officeDocument/2006/math"
_SIGNS = "=≈≠<>≤≥+−×·∈∉←→∩∪±"  # Office puts the space round these itself
_CLOSERS = {"(": ")", "[": "]", "{": "}", "|": "|", "‖": "‖"}
_POWERS = {"²": "2", "³": "3"}
_TOKEN = re.compile(rf" *([{_SIGNS}]) *|([()\[\]{{}}|‖²³/]|, *| +|[^{_SIGNS}()\[\]{{}}|‖²³/, ]+)")
_MATHS = re.compile(rf"[{_SIGNS}/Σ]|[0-9.]+")
_UPRIGHT = '<m:sty m:val="p"/>'
_MACRON = "\u0304"


class _Fenced(NamedTuple):
    opener: str
    inside: list["_Atom"]


_Atom = str | Var | Root | Sup | Sub | Frac | _Fenced


def equation(formula: Formula, face: str = "") -> str:
    """An `m:oMath` element. `face` sets its type: a `w:rPr` in Word, an `a:rPr` in PowerPoint.

    Names and words are "normal text", so that Office neither slants nor respaces them.
    """
    atoms = _atoms(formula)
    # A line of a broken formula may start or end with a sign, and LibreOffice wants an operand.
    before, after = ([" "] * any(a in [*_SIGNS] for a in end) for end in (atoms[:1], atoms[-1:]))
    inside = _Writer(face).joined([*before, *atoms, *after])
    return f'<m:oMath xmlns:m="{NAMESPACE}">{inside}</m:oMath>'


def display(formula: Formula, face: str = "") -> str:
    """The equation as a paragraph's only content, flush left, with its fractions at full size."""
    left = '<m:oMathParaPr><m:jc m:val="left"/></m:oMathParaPr>'
    return f'<m:oMathPara xmlns:m="{NAMESPACE}">{left}{equation(formula, face)}</m:oMathPara>'


def _tokens(formula: Formula) -> Iterator[_Atom]:
    for is_text, parts in groupby(flat(formula), lambda part: isinstance(part, str)):
        if not is_text:
            yield from parts
            continue
        # A broken formula comes word by word, and a sign takes the spaces on both its sides.
        for sign, other in _TOKEN.findall(printable("".join(map(plain, parts)))):
            yield Sup(_POWERS[other]) if other in _POWERS else sign or other


def _is_tall(atom: _Atom) -> bool:
    return (
        any(map(_is_tall, atom.inside)) if isinstance(atom, _Fenced) else type(atom) in (Frac, Root)
    )


def _atoms(formula: Formula) -> list[_Atom]:
    """A pair of brackets becomes one atom, which can bear a power."""
    atoms: list[_Atom] = []
    opened: list[tuple[int, str]] = []
    for token in _tokens(formula):
        if opened and token == _CLOSERS[opened[-1][1]]:
            start, opener = opened.pop()
            atoms[start:] = [_Fenced(opener, atoms[start + 1 :])]
            continue
        if isinstance(token, str) and token in _CLOSERS:
            opened.append((len(atoms), token))
        atoms.append(token)
    return atoms


class _Writer(NamedTuple):
    face: str

    def row(self, formula: Formula) -> str:
        return self.joined(_atoms(formula))

    def joined(self, atoms: list[_Atom]) -> str:
        bases: list[tuple[str, dict[str, str]]] = []
        for atom in atoms:
            if not isinstance(atom, Sub | Sup):
                bases.append((self._atom(atom), {}))
                continue
            place = "sub" if isinstance(atom, Sub) else "sup"
            if not bases or place in bases[-1][1]:
                bases.append((self._scripted(*bases.pop()) if bases else "", {}))
            bases[-1][1][place] = self.row(atom.body)
        return "".join(self._scripted(*base) for base in bases)

    def _scripted(self, base: str, scripts: dict[str, str]) -> str:
        ordered = dict(sorted(scripts.items()))
        name = "s" + "".join(place.title() for place in ordered)
        return self._element(name, e=base, **ordered) if scripts else base

    def _atom(self, atom: str | Var | Root | Frac | _Fenced) -> str:
        match atom:
            case Root(body):
                return self._element("rad", '<m:degHide m:val="1"/>', deg="", e=self.row(body))
            case Frac(above, below):
                return self._element("f", num=self.row(above), den=self.row(below))
            case _Fenced(opener, inside) if opener in "([{" and not _is_tall(atom):
                # LibreOffice draws brackets that can grow as hairlines, so these do not.
                left, right = (self._run(end, _UPRIGHT) for end in (opener, _CLOSERS[opener]))
                return left + self.joined(inside) + right
            case _Fenced(opener, inside):
                ends = f'<m:begChr m:val="{opener}"/><m:endChr m:val="{_CLOSERS[opener]}"/>'
                return self._element("d", ends, e=self.joined(inside))
            case Var(text):
                letters = unicodedata.normalize("NFD", text)
                if letters[1:] != _MACRON:
                    return self._run(printable(text), "")
                return self._element("acc", '<m:chr m:val="\u0305"/>', e=self._run(letters[0], ""))
        return self._run(atom, _UPRIGHT if _MATHS.fullmatch(atom) else "<m:nor/>")

    def _run(self, text: str, style: str) -> str:
        style = style and f"<m:rPr>{style}</m:rPr>"
        return f'<m:r>{style}{self.face}<m:t xml:space="preserve">{escape(text)}</m:t></m:r>'

    def _element(self, name: str, settings: str = "", **parts: str) -> str:
        """The face is given again for the element's own strokes, such as a fraction's bar."""
        settings += self.face and f"<m:ctrlPr>{self.face}</m:ctrlPr>"
        inside = "".join(f"<m:{part}>{xml}</m:{part}>" for part, xml in parts.items())
        return f"<m:{name}><m:{name}Pr>{settings}</m:{name}Pr>{inside}</m:{name}>"
