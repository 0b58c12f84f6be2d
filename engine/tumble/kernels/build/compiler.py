"""Has Numba turn a kernel and its helpers into LLVM IR. It uses private names, so the build pins Numba's version."""

# Numba's base classes and decorators are untyped.
# mypy: allow-subclassing-any, allow-untyped-decorators

from functools import cache
from types import FunctionType, NoneType
from typing import Any

import numba
from numba import extending
from numba.core import codegen, compiler, types
from numba.core.compiler_lock import global_compiler_lock

from tumble.kernels.build import intrinsics  # noqa: F401  (Importing it tells Numba of them.)
from tumble.kernels.build.bundle import Bundle
from tumble.kernels.build.span import Span
from tumble.kernels.decorators import HELPERS, Kernel
from tumble.kernels.signature import BY_ADDRESS, ArrayType, Signature, TupleType, Type

_NUMBERS = {int: types.int64, float: types.float64, bool: types.boolean, NoneType: types.none}


class _Unoptimised(codegen.JITCodeLibrary):
    """IR that is left as it is. Numba would optimise it and make this computer's machine code, for each helper."""

    def _optimize_functions(self, module: Any) -> None:
        pass

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Compiler(compiler.Compiler):
    def __init__(self, typing: Any, target: Any, library: Any, arguments: Any, result: Any, flags: Any, *rest: Any):
        flags.no_compile = True
        super().__init__(typing, target, _Unoptimised(target.codegen(), "kernel"), arguments, result, flags, *rest)

    def compile_extra(self, function: Any) -> Any:
        # There is no machine code to enter, but Numba files each result under a distinct built-in function.
        result = super().compile_extra(function)._replace(entry_point=[].clear)
        result.target_context.insert_user_function(result.entry_point, result.fndesc, [result.library])
        return result


@extending.register_model(types.Boolean)
class _BooleanModel(extending.models.BooleanModel):
    def from_data(self, builder: Any, value: Any) -> Any:
        """A stored bool is 0 or 1, so it need not be compared with 0 each time that it is read."""
        builder.assume(builder.icmp_unsigned("<=", value, value.type(1)))
        return builder.trunc(value, self.get_value_type())


def _widened(numba_type: Any) -> Any:
    plain = types.unliteral(numba_type)
    return types.int64 if isinstance(plain, types.Integer) else plain


@cache
def _dispatcher(function: Any) -> Any:
    dispatcher = numba.njit(
        pipeline_class=_Compiler,
        forceinline=HELPERS.get(function, False),
        error_model="numpy",
        _nrt=False,  # Kernels allocate nothing.
        no_cpython_wrapper=True,
        no_cfunc_wrapper=True,
    )(function)
    # Otherwise a helper is compiled afresh for each width of integer, and for each constant, that it is given.
    resolve = dispatcher.get_call_template
    dispatcher.get_call_template = lambda given, named: resolve(tuple(map(_widened, given)), named)
    return dispatcher


@extending.typeof_impl.register(FunctionType)
def _type_of_helper(function: Any, context: Any) -> Any:
    return numba.typeof(_dispatcher(function)) if function in HELPERS else None


@extending.typeof_impl.register(Kernel)
def _type_of_kernel(kernel: Kernel, context: Any) -> Any:
    return numba.typeof(_dispatcher(kernel.__wrapped__))


def _numba_type(declared: Type) -> Any:
    if isinstance(declared, ArrayType):
        return Span(numba.from_dtype(declared.dtype), declared.ndim)
    if isinstance(declared, TupleType):
        members = types.BaseTuple.from_types([_numba_type(item) for item in declared.items.values()], declared.cls)
        return Bundle(members) if declared.cls in BY_ADDRESS else members
    return _NUMBERS[declared]


@cache
def to_llvm(signature: Signature) -> tuple[str, str]:
    """A module's text, and the name of the kernel's function in it."""
    arguments = tuple(_numba_type(item) for item in signature.arguments.items.values())
    dispatcher, result_type = _dispatcher(signature.function), _NUMBERS[signature.result]
    # Not `compile`, which would answer with the version that another kernel called, whatever that returns.
    result = dispatcher._compiler.compile(arguments, result_type)
    with global_compiler_lock:
        result.library.finalize()  # Links the helpers in.
    return result.library.get_llvm_str(), result.fndesc.llvm_func_name
