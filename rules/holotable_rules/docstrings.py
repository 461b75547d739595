"""The docstrings of a model's fields, read from its source when a schema first needs them.

Pydantic can read them too, but does so as each class is defined: a quarter of every start-up.
"""

import ast
import inspect
from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from types import ModuleType


def field_docstring(model: type, field: str) -> str | None:
    """A class that declares a field again does not inherit its docstring."""
    owner = next((one for one in model.__mro__ if field in inspect.get_annotations(one)), model)
    module = inspect.getmodule(owner)
    return _docstrings(module).get((owner.__qualname__, field)) if module else None


@cache
def _docstrings(module: ModuleType) -> Mapping[tuple[str, str], str]:
    """By a class's qualified name and a field."""
    try:
        source = inspect.getsource(module)
    except (OSError, TypeError):
        return {}
    found: dict[tuple[str, str], str] = {}

    def visit(node: ast.AST, prefix: str) -> None:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            prefix += f"{node.name}.<locals>."
        elif isinstance(node, ast.ClassDef):
            for pair in pairwise(node.body):
                match pair:
                    case ast.AnnAssign(ast.Name(field)), ast.Expr(ast.Constant(str(text))):
                        found[prefix + node.name, field] = inspect.cleandoc(text)
            prefix += f"{node.name}."
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.stmt):
                visit(child, prefix)

    visit(ast.parse(source), "")
    return found
