"""Files between the page and Python. Each travels as its `name`, and its `data` in base64."""

import base64
import io
import zipfile
from collections.abc import Mapping

from tracer.playground.request import Json
from tracer.reading.uploads import Upload


def received(file: Json) -> Upload:
    return Upload(base64.b64decode(file["data"]), str(file["name"])[:200])


def sent(name: str, content: bytes) -> Json:
    return {"name": name, "data": base64.b64encode(content).decode()}


def zipped(files: Mapping[str, bytes]) -> bytes:
    """With no date in it, so the same files give the same bytes."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for path, content in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
