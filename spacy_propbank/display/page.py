"""The standalone page around pictures."""

from .markup import FONT

PAGE_START = f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Trees and roles</title>
<style>
:root {{ color-scheme: light dark; color: #1f2328; background: #fff; font-family: {FONT} }}
@media (prefers-color-scheme: dark) {{ :root {{ color: #e6edf3; background: #0d1117 }} }}
body {{ max-width: 80rem; margin: 2rem auto; padding: 0 1.5rem }}
h2 {{ font-size: 13px; opacity: .7; margin: 3rem 0 1rem; overflow-wrap: anywhere }}
section {{ margin-bottom: 2.5rem; content-visibility: auto; contain-intrinsic-size: auto 12rem }}
summary {{ cursor: pointer; font-size: 13px; opacity: .7 }}
</style>
</head>
<body>
"""
PAGE_END = "</body>\n</html>\n"


def scrolling(svg: str) -> str:
    """A wide tree scrolls sideways: shrunk to fit, it could not be read."""
    return f'<div style="overflow-x:auto">{svg}</div>'
