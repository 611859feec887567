"""What all answers share: the fields of a JSON object, as attributes."""

import copy
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar


class Record(Mapping[str, Any]):
    """An answer that cannot be changed. Its fields are attributes, and None where they do not apply."""

    # The fields that `repr` gives, and how those that are not plain JSON are read.
    _shown: ClassVar[tuple[str, ...]] = ()
    _readers: ClassVar[dict[str, Callable[[Any], object]]] = {}
    _fields: dict[str, Any]

    def __init__(self, fields: dict[str, Any], **extras: object) -> None:
        vars(self).update(extras, _fields=fields)

    def to_dict(self) -> dict[str, Any]:
        """The answer as the command's `--json` gives it."""
        return copy.deepcopy(self._fields)

    def __getitem__(self, name: str) -> Any:
        value = self._fields[name]
        reader = self._readers.get(name)
        return reader(value) if reader and value is not None else copy.deepcopy(value)

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    # Hidden from type checkers, which would otherwise accept any name.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name.startswith("_") or (name not in self._fields and name not in type(self).__annotations__):
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}", name=name, obj=self)
            return self.get(name)

        def __setattr__(self, name: str, value: object) -> None:
            raise AttributeError(f"a {type(self).__name__} cannot be changed")

        def __delattr__(self, name: str) -> None:
            raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._fields, *type(self).__annotations__})

    def __repr__(self) -> str:
        shown = {name: self._fields.get(name) for name in self._shown or self._fields}
        fields = ", ".join(f"{name}={shorten(value)}" for name, value in shown.items() if value is not None)
        return f"{type(self).__name__}({fields})"


def shorten(value: object, most: int = 60) -> str:
    """`repr`, with a long string cut short."""
    return f"{value[:most]!r}..." if isinstance(value, str) and len(value) > most else repr(value)
