"""Describe what a Struct stores, as plain JSON data keyed by the path of stored keys."""

import msgspec
from msgspec import inspect


def describe_schema(roots):
    """Return the object keys, array fields, omitted defaults and enumerated values reachable from `roots`."""
    schema = {"keys": {}, "arrays": {}, "defaults": {}, "values": {}}
    for path, root in roots.items():
        _visit_type(inspect.type_info(root), path, schema)
    return schema


def _visit_type(type_info, path, schema, ancestors=()):
    if isinstance(type_info, inspect.StructType):
        if type_info.cls in ancestors:  # a record holds its originals
            return
        section = schema["arrays" if type_info.array_like else "keys"]
        section.setdefault(path, []).extend(field.encode_name for field in type_info.fields)
        for index, field in enumerate(type_info.fields):
            field_path = f"{path}.{index if type_info.array_like else field.encode_name}"
            if type_info.cls.__struct_config__.omit_defaults and not field.required:
                default = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
                schema["defaults"][field_path] = msgspec.json.decode(msgspec.json.encode(default, enc_hook=list))
            _visit_type(field.type, field_path, schema, (*ancestors, type_info.cls))
    elif isinstance(type_info, inspect.LiteralType):
        schema["values"].setdefault(path, []).extend(type_info.values)
    elif isinstance(type_info, inspect.EnumType):
        schema["values"].setdefault(path, []).extend(member.value for member in type_info.cls)
    else:
        children = [*getattr(type_info, "types", ()), *getattr(type_info, "item_types", ())]
        names = "item_type", "key_type", "value_type", "type"
        for child in children + [getattr(type_info, name) for name in names if hasattr(type_info, name)]:
            _visit_type(child, path, schema, ancestors)
