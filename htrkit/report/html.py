"""Filling the HTML templates. Every value is escaped, and a page loads nothing from elsewhere."""

import base64

import jinja2

SIGNATURE = b'<meta name="generator" content="htrkit">'


def data_url(png: bytes) -> str:
    return "data:image/png;base64," + base64.b64encode(png).decode()


def render(template: str, **values: object) -> bytes:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("htrkit.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    return environment.get_template(template).render(values).encode()
