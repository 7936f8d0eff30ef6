"""A model solution as a student can paste it into a lesson."""

import ast
import inspect
import textwrap
from typing import Any


def listing(model: Any) -> str:
    """The source without its type annotations, whose names a lesson never imports."""
    source = textwrap.dedent(inspect.getsource(model))
    lines = source.splitlines()
    annotated = [
        node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.FunctionDef | ast.AnnAssign)
    ]
    # Only these lines are written anew, so comments stay. Last first, so numbers hold.
    for node in sorted(annotated, key=lambda node: -node.lineno):
        text, last = _bare(node)
        lines[node.lineno - 1 : last] = [" " * node.col_offset + text]
    return "\n".join(lines) + "\n"


def _bare(node: Any) -> tuple[str, int]:
    """A signature or an assignment without annotations, and the line where it ends."""
    if isinstance(node, ast.AnnAssign):
        assert node.value and node.end_lineno
        text = f"{ast.unparse(node.target)} = {ast.unparse(node.value)}"
        return text, node.end_lineno
    for argument in node.args.args:
        argument.annotation = None
    return f"def {node.name}({ast.unparse(node.args)}):", (node.returns or node).lineno
