"""Writes the LLVM IR that makes a kernel a built-in function: it checks and unpacks arguments, and boxes the result.

Each kernel exports one function, `bind(table, context)`, which returns that built-in. `table` holds the loader's
PYTHON_FUNCTIONS and PYTHON_VALUES. `context` is a tuple: a function that raises for wrong arguments, one that raises
for a kernel that failed, and the dtype of each array.

A `Py_ssize_t` is written as a `ptr`, which has its size on every system, so the same text serves them all.
"""

from itertools import count
from types import NoneType

from tumble.kernels.loader import PYTHON_FUNCTIONS, PYTHON_VALUES
from tumble.kernels.signature import BY_ADDRESS, ArrayType, Signature, TupleType, Type

_TABLE = (*PYTHON_FUNCTIONS, *PYTHON_VALUES)
_REFUSE, _FAIL, _FIRST_DTYPE = range(3)
_METH_VARARGS, _PY_EQ = 1, 2
_NUMBA_RETURNED, _NUMBA_RETURNED_NONE = 0, -2

_ARRAY = "{ ptr, i32, ptr, ptr, ptr, ptr, i32 }"
"""What follows the object header in NumPy's PyArrayObject_fields, which is part of its ABI."""
_DATA, _ND, _DIMENSIONS, _STRIDES, _BASE, _DESCR, _FLAGS = range(7)
_CONTIGUOUS_ALIGNED_WRITEABLE = 0x0001 | 0x0100 | 0x0400


def _size(number: int) -> str:
    return f"inttoptr (i64 {number} to ptr)"


class _Function:
    """The body of one function. Each method adds instructions, and returns the name of their result."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._names, self._dtypes = count(), count(_FIRST_DTYPE)

    def __str__(self) -> str:
        return "\n".join(self.lines)

    def let(self, instruction: str) -> str:
        name = f"%v{next(self._names)}"
        self.lines.append(f"{name} = {instruction}")
        return name

    def require(self, condition: str, otherwise: str = "refuse") -> None:
        label = f"next{next(self._names)}"
        self.lines += [f"br i1 {self.let(condition)}, label %{label}, label %{otherwise}", f"{label}:"]

    def pointer_at(self, address: str, index: int) -> str:
        return self.let(f"load ptr, ptr {self.let(f'getelementptr ptr, ptr {address}, i32 {index}')}")

    def python(self, name: str) -> str:
        return self.pointer_at(self.let("load ptr, ptr @table"), _TABLE.index(name))

    def call(self, result: str, name: str, *arguments: str) -> str:
        instruction = f"call {result} {self.python(name)}({', '.join(arguments)})"
        if result != "void":
            return self.let(instruction)
        self.lines.append(instruction)
        return ""

    def item(self, sequence: str, index: int) -> str:
        """Of a tuple that is known to be long enough."""
        return self.pointer_at(self.past(sequence, "tuple_header_size"), index)

    def array_fields(self, array: str) -> str:
        return self.past(array, "header_size")

    def past(self, value: str, header: str) -> str:
        size = self.let(f"ptrtoint ptr {self.python(header)} to i64")
        return self.let(f"getelementptr i8, ptr {value}, i64 {size}")

    def laid_out(self, parts: list[str]) -> str:
        """The address of a struct of these typed values."""
        struct = f"{{ {', '.join(part.split()[0] for part in parts)} }}"
        address = self.let(f"alloca {struct}")
        for index, part in enumerate(parts):
            field = self.let(f"getelementptr {struct}, ptr {address}, i32 0, i32 {index}")
            self.lines.append(f"store {part}, ptr {field}")
        return address

    def field(self, fields: str, index: int, kind: str = "ptr") -> str:
        return self.let(f"load {kind}, ptr {self.let(f'getelementptr {_ARRAY}, ptr {fields}, i32 0, i32 {index}')}")

    def unpack(self, value: str, declared: Type) -> list[str]:
        """The typed arguments that Numba takes for a value: it flattens tuples, and a span to its address and shape."""
        if isinstance(declared, TupleType):
            length = self.call("ptr", "PyTuple_Size", f"ptr {value}")
            self.require(f"icmp eq ptr {length}, {_size(len(declared.items))}")
            items = enumerate(declared.items.values())
            parts = [part for index, item in items for part in self.unpack(self.item(value, index), item)]
            return [f"ptr {self.laid_out(parts)}"] if declared.cls in BY_ADDRESS else parts
        if isinstance(declared, ArrayType):
            dtype = self.item("%context", next(self._dtypes))
            self.require(f"call i1 @is_array(ptr {value}, ptr {dtype}, i32 {declared.ndim})")
            fields = self.array_fields(value)
            shape = [self.pointer_at(self.field(fields, _DIMENSIONS), axis) for axis in range(declared.ndim)]
            lengths = [self.let(f"ptrtoint ptr {length} to i64") for length in shape]
            return [f"ptr {self.field(fields, _DATA)}", *(f"i64 {length}" for length in lengths)]
        if declared is int:
            number = f"i64 {self.call('i64', 'PyLong_AsLongLong', f'ptr {value}')}"
        elif declared is float:
            number = f"double {self.call('double', 'PyFloat_AsDouble', f'ptr {value}')}"
        else:
            truth = self.call("i32", "PyObject_IsTrue", f"ptr {value}")
            number = f"i8 {self.let(f'trunc i32 {truth} to i8')}"
        self.require(f"icmp eq ptr {self.call('ptr', 'PyErr_Occurred')}, null")
        return [number]

    def box(self, address: str, declared: type) -> str:
        if declared is NoneType:
            self.call("void", "Py_IncRef", f"ptr {self.python('None')}")
            return self.python("None")
        if declared is bool:
            # Its argument is a C long, of which Windows reads the lower half.
            truth = self.let(f"inttoptr i8 {self.let(f'load i8, ptr {address}')} to ptr")
            return self.call("ptr", "PyBool_FromLong", f"ptr {truth}")
        kind, maker = ("i64", "PyLong_FromLongLong") if declared is int else ("double", "PyFloat_FromDouble")
        return self.call("ptr", maker, f"{kind} {self.let(f'load {kind}, ptr {address}')}")


def _is_array() -> str:
    body = _Function()
    fields = body.array_fields("%value")
    # An object's type is the last word of its header.
    body.require(f"icmp eq ptr {body.pointer_at(fields, -1)}, {body.python('ndarray')}")
    body.require(f"icmp eq i32 {body.field(fields, _ND, 'i32')}, %ndim")
    flags = body.let(f"and i32 {body.field(fields, _FLAGS, 'i32')}, {_CONTIGUOUS_ALIGNED_WRITEABLE}")
    body.require(f"icmp eq i32 {flags}, {_CONTIGUOUS_ALIGNED_WRITEABLE}")
    dtype = body.field(fields, _DESCR)
    body.require(f"icmp ne ptr {dtype}, %dtype", otherwise="accept")
    equal = body.call("i32", "PyObject_RichCompareBool", f"ptr {dtype}", "ptr %dtype", f"i32 {_PY_EQ}")
    body.require(f"icmp eq i32 {equal}, 1")
    return f"""
define i1 @is_array(ptr %value, ptr %dtype, i32 %ndim) noinline {{
{body}
br label %accept
accept:
ret i1 true
refuse:
ret i1 false
}}"""


def _call(signature: Signature, entry: str) -> str:
    body = _Function()
    result, exception = body.let("alloca i64"), body.let("alloca i64")
    arguments = [f"ptr {result}", f"ptr {exception}", *body.unpack("%arguments", signature.arguments)]
    status = body.let(f'call i32 @"{entry}"({", ".join(arguments)})')
    returned = [body.let(f"icmp eq i32 {status}, {code}") for code in (_NUMBA_RETURNED, _NUMBA_RETURNED_NONE)]
    body.require(f"or i1 {', '.join(returned)}", otherwise="fail")
    body.lines.append(f"ret ptr {body.box(result, signature.result)}")
    for label, index in (("refuse", _REFUSE), ("fail", _FAIL)):
        body.lines.append(f"{label}:")
        body.call("void", "PyErr_Clear")
        raised = body.call("ptr", "PyObject_CallObject", f"ptr {body.item('%context', index)}", "ptr %arguments")
        body.lines.append(f"ret ptr {raised}")
    return f"""
declare i32 @"{entry}"({", ".join(argument.split()[0] for argument in arguments)})
define ptr @call(ptr %context, ptr %arguments) {{
{body}
}}"""


def _bind(name: str, symbol: str) -> str:
    body = _Function()
    built_in = body.call("ptr", "PyCFunction_NewEx", "ptr @method", "ptr %context", "ptr null")
    text = "".join(f"\\{byte:02x}" for byte in name.encode() + b"\0")
    return f"""
@table = global ptr null
@name = constant [{len(text) // 3} x i8] c"{text}"
@method = global {{ ptr, ptr, i32, ptr }} {{ ptr @name, ptr @call, i32 {_METH_VARARGS}, ptr null }}
define ptr @"{symbol}"(ptr %table, ptr %context) {{
store ptr %table, ptr @table
{body}
ret ptr {built_in}
}}"""


def wrap(signature: Signature, entry: str, symbol: str) -> str:
    """A module that exports `symbol`, for the kernel whose function is called `entry`."""
    return _is_array() + _call(signature, entry) + _bind(signature.function.__name__, symbol)
