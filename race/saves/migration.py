"""Brings a saved state up to date: what it lacks is taken from a fresh state of the same race."""

from typing import Any

from msgspec import Struct
from msgspec.structs import fields


def filled(saved: Any, fresh: Any, fresh_plain: Any) -> Any:
    """`saved` and `fresh_plain` are as MessagePack decodes them with no types."""
    if isinstance(fresh, Struct) and isinstance(saved, dict):
        names = zip(fresh.__struct_fields__, fresh.__struct_encode_fields__, strict=True)
        parts = {key: getattr(fresh, name) for name, key in names}
        tag = fresh.__struct_config__.tag_field
        if tag and saved.get(tag) != fresh_plain[tag]:
            return saved
        if fresh.__struct_config__.omit_defaults:  # Then a field that is absent has its default.
            needed = {field.encode_name for field in fields(fresh) if field.required}
            missing = {key: value for key, value in fresh_plain.items() if key in needed}
            return missing | filled(saved, parts, fresh_plain)
        return {**fresh_plain, **filled(saved, parts, fresh_plain)}
    if isinstance(fresh, dict) and isinstance(saved, dict):
        shared = saved.keys() & fresh.keys() & fresh_plain.keys()
        return saved | {key: filled(saved[key], fresh[key], fresh_plain[key]) for key in shared}
    if isinstance(fresh, list | tuple) and isinstance(saved, list) and len(saved) == len(fresh):
        return [filled(*parts) for parts in zip(saved, fresh, fresh_plain, strict=True)]
    return saved
