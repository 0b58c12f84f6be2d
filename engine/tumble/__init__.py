"""Tumble: write levels in YAML, play them in a window, and test them with no display."""

from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tumble.api import *  # noqa: F403
    from tumble.world.builtin_components import *  # noqa: F403
else:
    # Loaded on first use, so that `tumble --help` and pytest runs that never use Tumble do not pay for it.
    def __getattr__(name: str) -> Any:
        if (name != "__all__" and name.startswith("_")) or name in _PACKAGES:
            raise AttributeError(f"module 'tumble' has no attribute {name!r}")
        api, components = import_module("tumble.api"), import_module("tumble.world.builtin_components")
        public = {name: getattr(api, name) for name in api.__all__}
        public |= {name: cls for name, cls in vars(components).items() if isinstance(cls, type)}
        globals().update(public, __all__=sorted(public))
        if name not in globals():
            raise AttributeError(f"module 'tumble' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return __getattr__("__all__")

    _PACKAGES = {module.name for module in iter_modules(__path__)}  # noqa: F405
