"""The page must run in Safari 16.0, Chrome 108 and Firefox 121, which no test can start."""

import re
from pathlib import Path

import pytest

STATIC = Path(__file__).resolve().parents[2] / "web" / "static"
#: What is tempting, but breaks the page in one of those. Each pattern comes with a text that it must find.
TOO_NEW = {
    "js": {
        r"\(\?<[=!]": "/(?<=a)b/",
        r"\b(Object|Map)\.groupBy|Promise\.(withResolvers|try)|Array\.fromAsync": "Object.groupBy(a, b)",
        r"\.(toSorted|toReversed|toSpliced|with)\(": "a.toSorted()",
        r"\.(union|intersection|difference|isSubsetOf)\(": "a.union(b)",
        r"\.(keys|values|entries)\(\)\.(map|filter|find|some|toArray)\(": "a.keys().map(b)",
        r"AbortSignal\.any|OffscreenCanvas|requestIdleCallback|startViewTransition": "new OffscreenCanvas",
        r"checkVisibility|[pP]opover": "a.showPopover()",
    },
    "css": {
        r"&": ".a { & .b {} }",
        r"color-mix\(|light-dark\(|\(from ": "color: color-mix(in srgb, red, blue)",
        r"\dr?lh\b": "height: 2lh",
        r"@media[^{]*[<>]": "@media (width < 30em) {",
        r"@property|@scope|:nth-child\([^)]* of ": "@scope (.a) {",
    },
}


@pytest.mark.parametrize("kind", TOO_NEW)
def test_nothing_is_too_new(kind):
    assert all(re.search(pattern, example) for pattern, example in TOO_NEW[kind].items())
    files = [path for path in STATIC.rglob(f"*.{kind}") if path.parent.name != "vendor"]
    assert files
    found = [
        f"{path.name}: {line.strip()}"
        for path in files
        for line in path.read_text("utf-8").splitlines()
        if any(re.search(pattern, line) for pattern in TOO_NEW[kind])
    ]
    assert found == []
