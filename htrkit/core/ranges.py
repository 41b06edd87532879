"""Refusing a number that is out of range, with its name, its value and what it may be."""

from htrkit.core.errors import HtrError


def check_range(name: str, value: float, lowest: float, highest: float | None = None) -> None:
    """Both ends are allowed."""
    if highest is None:
        if not value >= lowest:
            raise HtrError(f"{name} must be at least {lowest}, not {value}")
    elif not lowest <= value <= highest:
        raise HtrError(f"{name} must be from {lowest:.10g} to {highest:.10g}, not {value}")


def check_share(name: str, value: float) -> None:
    """From 0 up to 1, but not 1 itself."""
    if not 0 <= value < 1:
        raise HtrError(f"{name} must be at least 0 and less than 1, not {value}")
