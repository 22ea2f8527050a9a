"""Spares a journal the cost of building validators for the keys that it does not have."""

from functools import cached_property
from typing import Any

from pydantic import GetJsonSchemaHandler, TypeAdapter
from pydantic_core import CoreSchema, core_schema


class OnFirstUse:
    """Metadata for one optional field. Its errors come out as if it had been built at once."""

    kind: Any

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.kind)

    def __get_pydantic_core_schema__(self, kind: Any, handler: object) -> CoreSchema:
        self.kind = kind
        return core_schema.no_info_plain_validator_function(
            lambda value: self.adapter.validate_python(value)
        )

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        built = handler(self.adapter.core_schema)
        (without_null,) = (choice for choice in built["anyOf"] if choice != {"type": "null"})
        return dict(without_null)
