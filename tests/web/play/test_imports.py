"""The modules of play can be read in an order."""

import ast
import graphlib

from tests.web.helpers import ROOT


def test_no_modules_import_each_other_in_a_circle():
    """Wherever the import stands: in a function too, or for type checking only."""
    imports = {}
    for file in (ROOT / "web" / "play").rglob("*.py"):
        found = [node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.ImportFrom)]
        names = {f"{node.module}.{alias.name}" for node in found for alias in node.names}
        imports[".".join(file.relative_to(ROOT).with_suffix("").parts)] = names | {n.module for n in found}
    order = list(graphlib.TopologicalSorter(imports).static_order())
    assert order.index("web.play.service") < order.index("web.play.games")
