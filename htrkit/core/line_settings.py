"""How lines are cut from a page."""

from dataclasses import dataclass

from htrkit.core.errors import HtrError


@dataclass(frozen=True)
class LineSettings:
    """How lines are cut.

    Args:
        mask: Blank out what lies outside the line's polygon.
        deslope: Turn the line level.
        deslant: Shear the writing upright.
        stretch: Stretch the contrast, so that paper is white and ink is black.
        enh: Enhance with Sauvola's local threshold, keeping shades of grey.
        enh_win: Sauvola's window, in pixels of the scan.
        enh_prm: Sauvola's k. Three values give three channels.
        momentnorm: Centre the line on its ink, and size it by the ink's spread on that page.
        line_height: Height of the result in pixels; 0 keeps the scale of the scan.
        x_height: Scale the body of small letters to this many pixels; 0 is off.
        squeeze: How much to shrink ascenders and descenders in favour of the body, 0 to 0.6.
        padding: Pixels of paper to add on the left and on the right.
    """

    mask: bool = False
    deslope: bool = True
    deslant: bool = False
    stretch: bool = True
    enh: bool = False
    enh_win: int = 30
    enh_prm: float | tuple[float, float, float] = 0.2
    momentnorm: bool = True
    line_height: int = 128
    x_height: int = 0
    squeeze: float = 0.0
    padding: int = 10

    def __post_init__(self) -> None:
        limits = {
            "enh_win": (3, 1000),
            "line_height": (0, 1024),
            "x_height": (0, 256),
            "squeeze": (0, 0.6),
            "padding": (0, 1000),
        }
        for name, (low, high) in limits.items():
            if not low <= getattr(self, name) <= high:
                raise HtrError(f"{name} must be from {low} to {high}, not {getattr(self, name)}")
        if isinstance(self.enh_prm, list):  # as it comes back from JSON
            object.__setattr__(self, "enh_prm", tuple(self.enh_prm))

    @classmethod
    def plain(cls, height: int) -> "LineSettings":
        """The polygon's content, only scaled."""
        return cls(
            mask=True, deslope=False, stretch=False, momentnorm=False, line_height=height, padding=0
        )
