"""A protoc plugin that writes the API reference from the comments in the .proto files."""

import sys
from collections.abc import Iterable, Iterator, Sequence

from google.protobuf.compiler import plugin_pb2
from google.protobuf.descriptor_pb2 import DescriptorProto as Message
from google.protobuf.descriptor_pb2 import EnumDescriptorProto as Enum
from google.protobuf.descriptor_pb2 import FieldDescriptorProto as Field
from google.protobuf.descriptor_pb2 import FileDescriptorProto as File
from google.protobuf.descriptor_pb2 import ServiceDescriptorProto as Service

Place = tuple[int, ...]  # the field numbers and indexes that lead from a file to one of its parts

_HEAD = """# API reference

<!-- Generated from proto/ by `make proto`. Do not edit. -->

Every call, message and field of the package `shelfcast.v1`. [The gRPC API](api.md) explains how they work
together, and [the SDKs](sdks.md) how to call them."""


def reference(files: Sequence[File]) -> str:
    contents = ", ".join(_link(service.name) for file in files for service in file.service)
    sections = (block for file in files for block in _Chapter(file).blocks())
    return "\n\n".join(filter(None, [_HEAD, f"Services: {contents}.", *sections])) + "\n"


class _Chapter:
    """One file's services, then its messages and enums, as blocks of Markdown."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._comments = {
            tuple(location.path): location.leading_comments + location.trailing_comments
            for location in file.source_code_info.location
        }

    def blocks(self) -> Iterator[str]:
        for index, service in enumerate(self._file.service):
            yield from self._service(service, (File.SERVICE_FIELD_NUMBER, index))
        for index, message in enumerate(self._file.message_type):
            yield from self._message(message, message.name, (File.MESSAGE_TYPE_FIELD_NUMBER, index))
        for index, enum in enumerate(self._file.enum_type):
            yield from self._enum(enum, enum.name, (File.ENUM_TYPE_FIELD_NUMBER, index))

    def _service(self, service: Service, place: Place) -> Iterator[str]:
        rows = [
            [
                f"`{call.name}`",
                "stream of " * call.client_streaming + self._named(call.input_type),
                "stream of " * call.server_streaming + self._named(call.output_type),
                self._comment(*place, Service.METHOD_FIELD_NUMBER, index),
            ]
            for index, call in enumerate(service.method)
        ]
        yield from (f"## {service.name}", self._comment(*place))
        yield _table(["Call", "Takes", "Returns", "Does"], rows)

    def _message(self, message: Message, name: str, place: Place) -> Iterator[str]:
        rows = [
            [
                f"`{field.name}`",
                self._type(field, message),
                self._comment(*place, Message.FIELD_FIELD_NUMBER, i),
            ]
            for i, field in enumerate(message.field)
        ]
        yield from (f"### {name}", self._comment(*place))
        yield _table(["Field", "Type", "Meaning"], rows) if rows else "It has no fields."
        for index, inner in enumerate(message.nested_type):
            if not inner.options.map_entry:
                inside = (*place, Message.NESTED_TYPE_FIELD_NUMBER, index)
                yield from self._message(inner, f"{name}.{inner.name}", inside)
        for index, enum in enumerate(message.enum_type):
            yield from self._enum(
                enum, f"{name}.{enum.name}", (*place, Message.ENUM_TYPE_FIELD_NUMBER, index)
            )

    def _enum(self, enum: Enum, name: str, place: Place) -> Iterator[str]:
        rows = [
            [f"`{value.name}`", self._comment(*place, Enum.VALUE_FIELD_NUMBER, index)]
            for index, value in enumerate(enum.value)
        ]
        yield from (f"### {name}", self._comment(*place), _table(["Value", "Meaning"], rows))

    def _type(self, field: Field, message: Message) -> str:
        for inner in message.nested_type:
            if inner.options.map_entry and field.type_name.endswith(f".{message.name}.{inner.name}"):
                return "map of " + " to ".join(self._type(part, inner) for part in inner.field)
        scalar = Field.Type.Name(field.type).removeprefix("TYPE_").lower()
        name = self._named(field.type_name) if field.type_name else scalar
        if field.label == Field.LABEL_REPEATED:
            return f"list of {name}"
        if field.proto3_optional:
            return f"optional {name}"
        if field.HasField("oneof_index"):
            return f"{name}, one of `{message.oneof_decl[field.oneof_index].name}`"
        return name

    def _named(self, full_name: str) -> str:
        name = full_name.removeprefix(f".{self._file.package}.")
        return f"`{full_name[1:]}`" if name == full_name else _link(name)

    def _comment(self, *place: int) -> str:
        return " ".join(self._comments[place].split())


def _link(heading: str) -> str:
    return f"[{heading}](#{heading.replace('.', '').lower()})"


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = (
        " | ".join(cell.replace("|", r"\|") for cell in row) for row in (header, ["---"] * len(header), *rows)
    )
    return "\n".join(f"| {line} |" for line in lines)


def main() -> None:
    request = plugin_pb2.CodeGeneratorRequest.FromString(sys.stdin.buffer.read())
    files = [file for file in request.proto_file if file.name in request.file_to_generate]
    response = plugin_pb2.CodeGeneratorResponse()
    response.supported_features = response.FEATURE_PROTO3_OPTIONAL
    response.file.add(name="api-reference.md", content=reference(sorted(files, key=lambda file: file.name)))
    sys.stdout.buffer.write(response.SerializeToString())


if __name__ == "__main__":
    main()
