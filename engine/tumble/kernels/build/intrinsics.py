"""The types and the LLVM IR of `tumble.kernels.intrinsics`."""

# Numba's base classes and decorators are untyped.
# mypy: allow-subclassing-any, allow-untyped-decorators

import operator
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import extending
from numba.core import cgutils, types
from numba.core.typing import templates

from tumble.kernels.intrinsics import Pair, get_pair, prefetch, set_pair, trailing_zeros, within

_TWO_FLOATS = ir.VectorType(ir.DoubleType(), 2)


class _PairType(types.Type):
    pass


_PAIR = _PairType("pair")


@extending.register_model(_PairType)
class _PairModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, pair: _PairType) -> None:
        super().__init__(manager, pair, _TWO_FLOATS)


@extending.type_callable(prefetch)
def _type_of_prefetch(context: Any) -> Any:
    return lambda record: types.none


@extending.lower_builtin(prefetch, types.Record)
def _prefetch(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    address, (read, nearest_cache, data) = (
        builder.bitcast(arguments[0], cgutils.voidptr_t),
        map(cgutils.int32_t, (0, 3, 1)),
    )
    shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
    builder.call(
        cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0"), [address, read, nearest_cache, data]
    )
    return context.get_dummy_value()


@extending.type_callable(trailing_zeros)
def _type_of_trailing_zeros(context: Any) -> Any:
    return lambda bits: types.int64


@extending.lower_builtin(trailing_zeros, types.int64)
def _trailing_zeros(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.cttz(arguments[0], cgutils.true_bit)


@extending.type_callable(Pair)
def _type_of_pair(context: Any) -> Any:
    return lambda x, y: _PAIR(types.float64, types.float64)


@extending.lower_builtin(Pair, types.float64, types.float64)
def _pair(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    pair = _TWO_FLOATS(None)
    for lane, number in enumerate(arguments):
        pair = builder.insert_element(pair, number, cgutils.int32_t(lane))
    return pair


@extending.type_callable(operator.add)
def _type_of_sum(context: Any) -> Any:
    return lambda first, second: _PAIR if first == second == _PAIR else None


@extending.lower_builtin(operator.add, _PAIR, _PAIR)
def _sum(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.fadd(*arguments)


@templates.infer_global(get_pair)
@templates.infer_global(set_pair)
class _TypeOfAccess(templates.AbstractTemplate):
    prefer_literal = True

    def generic(self, arguments: Any, named: Any) -> Any:
        record, field, *value = arguments
        if not isinstance(field, types.StringLiteral):
            return None
        start = record.offset(field.literal_value)
        floats = {record.offset(name) for name in record.fields if record.typeof(name) == types.float64}
        return (types.none if value else _PAIR)(*arguments) if {start, start + 8} <= floats else None


def _address(builder: Any, signature: Any, record: Any) -> Any:
    its_type, field = signature.args[:2]
    return cgutils.get_record_member(builder, record, its_type.offset(field.literal_value), _TWO_FLOATS)


@extending.lower_builtin(get_pair, types.Record, types.StringLiteral)
def _get_pair(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.load(_address(builder, signature, arguments[0]), align=8)


@extending.lower_builtin(set_pair, types.Record, types.StringLiteral, _PAIR)
def _set_pair(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    builder.store(arguments[2], _address(builder, signature, arguments[0]), align=8)
    return context.get_dummy_value()


@extending.type_callable(within)
def _type_of_within(context: Any) -> Any:
    return lambda points, low, high: types.boolean


@extending.lower_builtin(within, types.UniTuple, _PAIR, _PAIR)
def _within(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    points, (low, high) = cgutils.unpack_tuple(builder, arguments[0]), arguments[1:]
    tests = [builder.fcmp_ordered("<=", *ends) for point in points for ends in ((low, point), (point, high))]
    shape = ir.FunctionType(cgutils.bool_t, [tests[0].type])
    both = cgutils.get_or_insert_function(builder.module, shape, "llvm.vector.reduce.and.v2i1")
    return builder.call(both, [reduce(builder.and_, tests)])
