"""Filling the HTML templates. Every value is escaped, and a page loads nothing from elsewhere."""

import base64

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
