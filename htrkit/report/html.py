"""Filling the HTML templates. Every value is escaped, and a page loads nothing from elsewhere."""

import base64
import hashlib
from pathlib import Path

import jinja2

SIGNATURE = b'<meta name="generator" content="htrkit">'


def data_url(image: bytes) -> str:
    kind = "png" if image.startswith(b"\x89PNG") else "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(image).decode()}"


_ENVIRONMENT = jinja2.Environment(
    loader=jinja2.PackageLoader("htrkit.report"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
)


def render(template: str, **values: object) -> bytes:
    return _ENVIRONMENT.get_template(template).render(values).encode()


def with_script(name: str) -> dict[str, str]:
    """Values for a template that runs this script, and by its policy no other."""
    script = (Path(__file__).with_name("templates") / name).read_text("utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return {"script": script, "script_hash": f"sha256-{digest}"}
