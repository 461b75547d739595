"""A mypy plugin: `**fields: FieldOf[SomeModel]` takes that model's fields, each with its own type.

Python's types cannot say this, and without it a misspelt field in `update` or `but` would pass.
"""

from collections.abc import Callable

from mypy.nodes import ARG_NAMED_OPT, ARG_STAR2, CallExpr, TypeInfo, Var
from mypy.plugin import FunctionSigContext, MethodSigContext, Plugin
from mypy.types import (
    AnyType,
    CallableType,
    Instance,
    Type,
    TypeOfAny,
    TypeVarType,
    get_proper_type,
)

_MARK = "holotable_rules.model.FieldOf"
_MODEL = "holotable_rules.model.Model"


def _fields(model: TypeInfo) -> dict[str, Type]:
    return {
        name: symbol.node.type
        for base in reversed(model.mro)
        if base.has_base(_MODEL)
        for name, symbol in base.names.items()
        if isinstance(symbol.node, Var) and symbol.node.type and not symbol.node.is_classvar
    }


def _spelt_out(context: FunctionSigContext | MethodSigContext) -> CallableType:
    signature, call = context.default_signature, context.context
    rest = signature.kw_arg()
    mark = get_proper_type(rest.typ) if rest else None
    if not isinstance(mark, Instance) or mark.type.fullname != _MARK:
        return signature
    model = get_proper_type(mark.args[0])
    if isinstance(model, TypeVarType):
        model = get_proper_type(model.upper_bound)
    fields = _fields(model.type) if isinstance(model, Instance) else {}
    fields = {name: kind for name, kind in fields.items() if name not in signature.arg_names[:-1]}
    extra = [(name, ARG_NAMED_OPT, kind) for name, kind in fields.items()]
    # Names that are worked out as the program runs are checked then, by `but`.
    if isinstance(call, CallExpr) and ARG_STAR2 in call.arg_kinds:
        extra = [one for one in extra if one[0] in call.arg_names]
        extra.append(("fields", ARG_STAR2, AnyType(TypeOfAny.special_form)))
    return signature.copy_modified(
        arg_names=[*signature.arg_names[:-1], *(one[0] for one in extra)],
        arg_kinds=[*signature.arg_kinds[:-1], *(one[1] for one in extra)],
        arg_types=[*signature.arg_types[:-1], *(one[2] for one in extra)],
    )


class FieldNames(Plugin):
    def get_method_signature_hook(
        self, fullname: str
    ) -> Callable[[FunctionSigContext | MethodSigContext], CallableType] | None:
        return _spelt_out if fullname.startswith("holotable") else None

    get_function_signature_hook = get_method_signature_hook


def plugin(version: str) -> type[Plugin]:
    return FieldNames
