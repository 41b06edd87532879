"""python -m scripts.ready_made --help"""

import sys
from collections.abc import Callable
from pathlib import Path

from jsonargparse import auto_cli

from htrkit.core.errors import HtrError, Interrupted
from htrkit.core.process import configure_program


def sheet(folder: Path, out: Path, pattern: str = "*", lines: int = 3) -> None:
    """Draw a contact sheet, to see that images and texts belong together.

    Args:
        folder: One of the store's folders.
        out: The image to write.
        pattern: The names of the shards to show.
        lines: How many to show of each.
    """
    from PIL import Image

    from scripts.ready_made.shards import Shard, contact_sheet

    shards = [Shard.read(index) for index in sorted(folder.glob(f"{pattern}.json"))]
    Image.fromarray(contact_sheet(shards, lines)).save(out)


def main() -> None:
    configure_program()  # before NumPy is imported
    from scripts.ready_made.cut import cut, cut_development
    from scripts.ready_made.draw import draw
    from scripts.ready_made.pretrain import begin, train
    from scripts.ready_made.score import score
    from scripts.ready_made.splice import splice

    steps: list[Callable[..., object]] = [
        cut,
        cut_development,
        draw,
        splice,
        sheet,
        begin,
        train,
        score,
    ]
    try:
        result = auto_cli({step.__name__.replace("_", "-"): step for step in steps})
    except (HtrError, Interrupted, FileNotFoundError) as error:
        sys.exit(str(error))
    if result:
        print(result)


if __name__ == "__main__":
    main()
