"""The base class of all settings, and validation with messages for users."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from dayside.errors import DaysideError

type Overrides = Mapping[str, Any]
"""A partial block of configuration, as YAML gives it."""

CaseInsensitive = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
type LowerCaseName = Annotated[str, CaseInsensitive]


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @classmethod
    def parse(cls, document: object, source: str = "The configuration") -> Self:
        """Validate `document`. A failure names `source`, the key and the value."""
        try:
            return cls.model_validate(document)
        except ValidationError as error:
            first = error.errors()[0]
        key = ".".join(str(part) for part in first["loc"] if part != "[key]")
        message = "unknown key" if first["type"] == "extra_forbidden" else first["msg"].removeprefix("Value error, ")
        is_value_shown = first["type"] != "extra_forbidden" and not isinstance(first["input"], Mapping)
        value = f" = {first['input']!r}" if is_value_shown else ""
        raise DaysideError(f"{source}: {f'{key}{value}: ' if key else ''}{message.rstrip('.')}.")

    def override(self, overrides: Overrides, source: str = "The configuration") -> Self:
        return self.parse(merge_overrides(self.model_dump(), overrides), source)


def merge_overrides(base: Overrides, overrides: Overrides) -> dict[str, Any]:
    """Nested mappings merge key by key; anything else is replaced."""
    merged = dict(base)
    for key, value in overrides.items():
        is_nested = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = merge_overrides(base[key], value) if is_nested else value
    return merged
