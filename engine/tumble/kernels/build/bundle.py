"""What a `@by_address` NamedTuple is inside a kernel: the address of its fields, which the wrapper has laid out."""

# Numba's base classes and decorators are untyped.
# mypy: allow-subclassing-any, allow-untyped-decorators

from typing import Any

from numba import extending
from numba.core import cgutils, types
from numba.core.typing import templates


class Bundle(types.Type):
    def __init__(self, members: Any) -> None:
        self.members = members
        super().__init__(f"bundle({members})")


@extending.register_model(Bundle)
class _BundleModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, bundle: Bundle) -> None:
        super().__init__(manager, bundle, cgutils.voidptr_t)


@templates.infer_getattr
class _Typing(templates.AttributeTemplate):
    key = Bundle

    def generic_resolve(self, bundle: Bundle, name: str) -> Any:
        return dict(zip(bundle.members.fields, bundle.members, strict=True)).get(name)


@extending.lower_getattr_generic(Bundle)
def _field(context: Any, builder: Any, bundle: Bundle, address: Any, name: str) -> Any:
    members = builder.bitcast(address, context.get_value_type(bundle.members).as_pointer())
    return builder.load(cgutils.gep_inbounds(builder, members, 0, bundle.members.fields.index(name)))
