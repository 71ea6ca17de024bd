"""What marks, summaries and gradebooks share: they are printed, shown and saved alike."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from tracer import files, loading
from tracer.core.errors import speaking
from tracer.pages.sheet import Sheet
from tracer.renderers import markdown, text
from tracer.renderers.document import Block
from tracer.sheets import formats

FORMATS = (".xlsx", ".csv", ".md", ".json", ".txt")


class Reported:
    """A report that can be printed, shown in a notebook or saved."""

    lang: str
    inputs: list[Path]

    def blocks(self) -> Iterator[Block]:
        raise NotImplementedError

    def as_json(self) -> dict[str, Any]:
        raise NotImplementedError

    def as_sheet(self) -> Sheet:
        raise NotImplementedError

    def __str__(self) -> str:
        return text.as_text(self.blocks())

    def _repr_markdown_(self) -> str:
        return markdown.as_markdown(self.blocks())

    def save(self, *targets: loading.Named, force: bool = False) -> None:
        with speaking(self.lang):
            files.save(targets, FORMATS, self.write_draft, self.inputs, force)

    def render(self, format: str) -> bytes:
        """The report's bytes, in any format that `save` takes, such as "xlsx"."""
        with speaking(self.lang):
            # A gradebook's own `save` would write every marked sheet as well.
            return files.captured(lambda path: Reported.save(self, path), format, FORMATS)

    def written(self, targets: Sequence[Path]) -> Sequence[Path]:
        """What saving to these targets writes."""
        return targets

    def write_draft(self, path: Path) -> None:
        """Straight to the path, for a caller that guards its own outputs."""
        if path.suffix.lower() == ".json":
            path.write_text(json.dumps(self.as_json(), ensure_ascii=False, indent=1), "utf-8")
        elif path.suffix.lower() == ".txt":
            path.write_text(str(self), "utf-8")
        else:
            formats.write(self.as_sheet(), path)
