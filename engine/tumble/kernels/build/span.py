"""What an array is inside a kernel: an address and a shape, and nothing more.

Numba's own arrays are seven words each and test every index for being negative. A scene has some thirty arrays
and kernels never count from the end, so this type makes them both faster to run and faster to compile. It
supports `len`, iteration and whole indexes, checked if NUMBA_BOUNDSCHECK is set.
"""

# Numba's base classes and decorators are untyped.
# mypy: allow-subclassing-any, allow-untyped-decorators

import operator
from collections.abc import Sequence
from typing import Any

from numba import config, extending
from numba.core import cgutils, imputils, types
from numba.core.typing import templates


class Span(types.SimpleIterableType):
    def __init__(self, dtype: Any, ndim: int) -> None:
        self.dtype, self.ndim = dtype, ndim
        super().__init__(f"span({dtype}, {ndim})", SpanIterator(dtype))


class SpanIterator(types.SimpleIteratorType):
    def __init__(self, dtype: Any) -> None:
        super().__init__(f"iter_span({dtype})", dtype)


@extending.register_model(Span)
class _SpanModel(extending.models.StructModel):
    def __init__(self, manager: Any, span: Span) -> None:
        members = [("data", types.CPointer(span.dtype)), ("shape", types.UniTuple(types.intp, span.ndim))]
        super().__init__(manager, span, members)


@extending.register_model(SpanIterator)
class _IteratorModel(extending.models.StructModel):
    def __init__(self, manager: Any, iterator: SpanIterator) -> None:
        members = [("index", types.EphemeralPointer(types.intp)), ("span", Span(iterator.yield_type, 1))]
        super().__init__(manager, iterator, members)


def _address(context: Any, builder: Any, span: Span, value: Any, indexes: Sequence[Any]) -> Any:
    offset = context.get_constant(types.intp, 0)
    for axis, index in enumerate(indexes):
        length = builder.extract_value(value, (1, axis))
        if config.BOUNDSCHECK:
            cgutils.do_boundscheck(context, builder, index, length, axis)
        offset = builder.add(builder.mul(offset, length), index)
    return builder.gep(builder.extract_value(value, 0), [offset], inbounds=True)


def _indexed(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    span, kind = signature.args[:2]
    several = isinstance(kind, types.BaseTuple)
    given = zip(cgutils.unpack_tuple(builder, arguments[1]), kind, strict=True) if several else [(arguments[1], kind)]
    indexes = [context.cast(builder, index, its_type, types.intp) for index, its_type in given]
    assert len(indexes) == span.ndim, "a kernel cannot take part of an array"
    return _address(context, builder, span, arguments[0], indexes)


@templates.infer_global(operator.getitem)
@templates.infer_global(operator.setitem)
@templates.infer_global(len)
class _Typing(templates.AbstractTemplate):
    def generic(self, arguments: Any, named: Any) -> Any:
        span = arguments[0] if arguments else None
        if not isinstance(span, Span):
            return None
        if len(arguments) == 3:
            return types.none(span, arguments[1], span.dtype)
        return (types.intp if len(arguments) == 1 else span.dtype)(*arguments)


@extending.lower_builtin(operator.getitem, Span, types.Any)
def _get(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return context.unpack_value(builder, signature.return_type, _indexed(context, builder, signature, arguments))


@extending.lower_builtin(operator.setitem, Span, types.Any, types.Any)
def _set(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    context.pack_value(builder, signature.args[2], arguments[2], _indexed(context, builder, signature, arguments))
    return context.get_dummy_value()


@extending.lower_builtin(len, Span)
def _length(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.extract_value(arguments[0], (1, 0))


@extending.lower_builtin("getiter", Span)
def _iterate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    assert signature.args[0].ndim == 1, "a kernel cannot take part of an array"
    iterator = context.make_helper(builder, signature.return_type)
    iterator.index = cgutils.alloca_once_value(builder, context.get_constant(types.intp, 0))
    iterator.span = arguments[0]
    return iterator._getvalue()


@extending.lower_builtin("iternext", SpanIterator)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def _next(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    span, iterator = (
        Span(signature.args[0].yield_type, 1),
        context.make_helper(builder, signature.args[0], arguments[0]),
    )
    index = builder.load(iterator.index)
    more = builder.icmp_signed("<", index, builder.extract_value(iterator.span, (1, 0)))
    result.set_valid(more)
    with builder.if_then(more):
        result.yield_(
            context.unpack_value(builder, span.dtype, _address(context, builder, span, iterator.span, [index]))
        )
        builder.store(builder.add(index, context.get_constant(types.intp, 1)), iterator.index)
