"""A JSON Schema for editors: keys from the journal's shape, and required keys from `schemas/`."""

from argparse import Namespace
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from journal_check.cli.output import write
from journal_check.journal import scalars, shape
from journal_check.journal.schema_files import schema_source
from journal_check.report.formats.json import dump

Json = dict[str, Any]


class _Generator(GenerateJsonSchema):
    def normalize_name(self, name: str) -> str:
        return super().normalize_name(name).replace("Written", "")

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: Any) -> Json:
        # Every key defaults to None only because Pandera decides what is required.
        inner = schema["schema"]
        return self.generate_inner(inner["schema"] if inner["type"] == "nullable" else inner)

    def dict_schema(self, schema: Any) -> Json:
        result = super().dict_schema(schema)
        if names := self.generate_inner(schema["keys_schema"]).get("enum"):
            # Listed as properties, the metrics' names complete as they are typed.
            values = result["additionalProperties"]
            result |= {"properties": dict.fromkeys(names, values), "additionalProperties": False}
        return result

    def model_schema(self, schema: Any) -> Json:
        section: type[shape.Section] = schema["cls"]
        result = super().model_schema(schema)
        result["title"] = section.__name__.removeprefix("Written")
        keys = result["properties"]
        result["properties"] = {name: keys[name] for name in section.key_names()}
        if section.short_for:
            # `properties` and `required` apply to a mapping alone, so the types can be listed.
            is_list = section.short_for not in section.key_names()
            result["type"] = ["object", *scalars.SCALAR["type"], *(["array"] if is_list else [])]
        return result


def run(arguments: Namespace) -> int:
    write(dump(editor_schema()))
    return 0


def editor_schema() -> Json:
    schema = shape.WrittenJournal.model_json_schema(schema_generator=_Generator)
    sections = schema["$defs"]
    for name, section in (
        ("study", schema),
        ("counts", sections["Counts"]),
        ("gaps", sections["Gap"]),
    ):
        _apply_rules(schema_source(name), section, sections)
    sections["OtherRule"]["required"] = ["counts"]
    sections["Period"]["type"] = ["object", "null"]  # A series with no dates of its own.
    schema["title"] = "journal-check study journal, format 1"
    return {"$schema": _Generator.schema_dialect, **schema}


def _apply_rules(source: Json, top: Json, sections: Json) -> None:
    for column, rules in source["columns"].items():
        *outer, key = column.split(".")
        name = outer[0].capitalize().replace("Rule", "MainRule") if outer else None
        section = sections[name] if name else top
        if not rules.get("nullable"):
            section.setdefault("required", []).append(key)
            top.setdefault("required", []).extend(set(outer) - set(top["required"]))
        if allowed := rules.get("checks", {}).get("isin"):
            section["properties"][key]["enum"] = allowed["allowed_values"]
