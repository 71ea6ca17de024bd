"""Homework as a SCORM 1.2 package: the static site, with the marking screen and no other."""

import json
from collections.abc import Sequence
from html import escape
from pathlib import Path

from tracer.locales import LANGUAGES
from tracer.playground import site
from tracer.playground.assets import assets
from tracer.playground.parcels import zipped
from tracer.playground.request import Json
from tracer.playground.site import runtime
from tracer.renderers.document import printable

_WEB = Path(__file__).with_name("package")
_MANIFEST = """<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="tracer-{id}" version="1"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
  xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
<metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
<organizations default="homework"><organization identifier="homework"><title>{title}</title>
<item identifier="exercise" identifierref="screen"><title>{title}</title></item>
</organization></organizations>
<resources><resource identifier="screen" type="webcontent" adlcp:scormtype="sco" href="index.html">
{files}
</resource></resources>
</manifest>
"""


def package(homework: Json, lang: str | None, loaded: Sequence[Path] = ()) -> bytes:
    """`homework` is what `playground.homework.setting` gives."""
    setting = f"export default {json.dumps(homework)};\n".encode()
    app = {a: c for a, c in assets({}, lang).items() if not a.startswith(("screens/", "explore/"))}
    app |= {file.relative_to(_WEB).as_posix(): file.read_bytes() for file in _WEB.rglob("*.*")}
    words = [{"ask": "words", "lang": lang} for lang in LANGUAGES]
    files = site.hosted(app | {"setting.js": setting}, words, loaded, offline=False)
    manifest = _MANIFEST.format(
        id=runtime.fingerprint(setting),
        title=escape(printable(homework["title"])[:100]),
        files="\n".join(f'<file href="{address}"/>' for address in sorted(files)),
    )
    return zipped({"imsmanifest.xml": manifest.encode()} | files)
