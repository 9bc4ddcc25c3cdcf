"""Prints the C# declarations of maodian.h, which are kept as Maodian/Interop/Native.g.cs.

usage: python3 generate.py HEADER

It reads only the plain C that cbindgen writes, and stops at anything else.
"""

import re
import sys
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

PRIMITIVES = {
    "void": "void",
    "bool": "bool",
    "char": "byte",
    "float": "float",
    "double": "double",
    "size_t": "nuint",
    "intptr_t": "nint",
    "uint8_t": "byte",
    "uint16_t": "ushort",
    "uint32_t": "uint",
    "uint64_t": "ulong",
    "int32_t": "int",
    "int64_t": "long",
}
KEYWORDS = {"as", "base", "checked", "event", "fixed", "in", "lock", "object", "out", "params", "ref", "string"}
# A C# `bool` crosses as four bytes unless it is told otherwise.
ONE_BYTE = "MarshalAs(UnmanagedType.U1)"
CONVENTION = "CallingConvention.Cdecl"
FUNCTION_POINTER = re.compile(r"(.+?)\(\*(\w+)\)\((.*)\)")


@dataclass
class Declaration:
    """A statement of the header with the comment above it. A structure also has its fields."""

    text: str
    comment: list[str]
    fields: list["Declaration"] = field(default_factory=list)


def declarations(header: str) -> list[Declaration]:
    """Splits the header into its constants, types and functions."""
    found: list[Declaration] = []
    structure: Declaration | None = None
    comment: list[str] = []
    statement = ""
    for raw in re.sub(r"/\*.*?\*/", "", header, flags=re.DOTALL).splitlines():
        line = raw.strip()
        if line.startswith("//"):
            comment.append(line[2:].strip())
            continue
        if line.startswith("#define"):
            found.append(Declaration(line, comment))
        elif not line or line.startswith("#") or 'extern "C"' in line:
            pass
        elif line.endswith("{"):
            structure = Declaration(line.removeprefix("typedef ").removesuffix(" {"), comment)
            found.append(structure)
        elif line.startswith("}"):
            structure = None
        elif line.endswith(";"):
            (structure.fields if structure else found).append(Declaration((statement + line)[:-1], comment))
            statement = ""
        else:
            statement += line + " "
            continue
        comment = []
    return found


def summary(comment: list[str]) -> list[str]:
    """Makes a documentation comment."""
    lines = [re.sub(r"`([^`]*)`", r"<c>\1</c>", escape(line, quote=False)) for line in comment]
    return [f"/// {line}".rstrip() for line in ["<summary>", *lines, "</summary>"]] if lines else []


def block(head: str, lines: list[str]) -> list[str]:
    """Puts lines in braces."""
    return [head, "{", *(f"    {line}".rstrip() for line in lines), "}"]


def split_name(variable: str) -> tuple[str, str]:
    """Splits `const char *name` into its type and its name in C#."""
    name = re.split(r"[ *]", variable)[-1]
    return variable.removesuffix(name), f"@{name}" if name in KEYWORDS else name


class Translator:
    """Turns declarations into C#, remembering the types that it has met."""

    def __init__(self) -> None:
        self.types = dict(PRIMITIVES)
        self.delegates: set[str] = set()
        self.outer: list[str] = []
        self.members: list[str] = []

    def type_of(self, c_type: str) -> str:
        """Translates a type, with its pointers."""
        (name,) = (word for word in re.findall(r"\w+", c_type) if word not in {"const", "struct", "union"})
        return self.types[name] + "*" * c_type.count("*")

    def signature(self, result: str, name: str, parameters: str, modifiers: str) -> list[str]:
        """Declares a function or a delegate."""
        translated = []
        for parameter in [] if parameters == "void" else parameters.split(","):
            c_type, parameter_name = split_name(parameter.strip())
            own_type = self.type_of(c_type)
            if own_type in self.delegates:
                own_type += "?"
            translated.append(f"{f'[{ONE_BYTE}] ' if own_type == 'bool' else ''}{own_type} {parameter_name}")
        line = f"public {modifiers} {self.type_of(result)} {name}({', '.join(translated)});"
        return [f"[return: {ONE_BYTE}]", line] if self.type_of(result) == "bool" else [line]

    def add_delegate(self, pointer: re.Match[str], name: str, comment: list[str]) -> None:
        """Declares the type of a function pointer."""
        self.types[name] = name
        self.delegates.add(name)
        declared = self.signature(pointer[1], name, pointer[3], "unsafe delegate")
        self.outer += [*summary(comment), f"[UnmanagedFunctionPointer({CONVENTION})]", *declared, ""]

    def field_of(self, structure: str, member: Declaration) -> str:
        """Declares a field. Functions are addresses and `bool` is a byte, so that nothing needs marshalling."""
        if pointer := FUNCTION_POINTER.fullmatch(member.text):
            self.add_delegate(pointer, structure + pointer[2].title().replace("_", ""), member.comment)
            return f"public IntPtr {pointer[2]};"
        variable, *sides = re.split(r"\]?\[", member.text.removesuffix("]"))
        c_type, name = split_name(variable)
        own_type = self.type_of(c_type)
        own_type = "byte" if own_type == "bool" else "IntPtr" if own_type in self.delegates else own_type
        if not sides:
            return f"public {own_type} {name};"
        if own_type == "nuint":
            # C# has no fixed arrays of these.
            return f"public nuint {', '.join(f'{name}_{index}' for index in range(int(sides[0])))};"
        return f"public fixed {own_type} {name}[{' * '.join(sides)}];"

    def add_structure(self, declaration: Declaration) -> None:
        """Declares a structure or a union."""
        kind, name = declaration.text.split()
        lines = []
        for member in declaration.fields:
            offset = "[FieldOffset(0)] " if kind == "union" else ""
            lines += [*summary(member.comment), offset + self.field_of(name, member)]
        layout = f"[StructLayout(LayoutKind.{'Explicit' if kind == 'union' else 'Sequential'})]"
        self.outer += [*summary(declaration.comment), layout, *block(f"public unsafe struct {name}", lines), ""]

    def add(self, declaration: Declaration) -> None:
        """Translates any declaration."""
        text = declaration.text
        if declaration.fields:
            self.add_structure(declaration)
        elif constant := re.fullmatch(r"#define (\w+) (-?\d+)", text):
            own_type = "int" if abs(int(constant[2])) < 2**31 else "ulong"
            self.members += [
                *summary(declaration.comment),
                f"public const {own_type} {constant[1]} = {constant[2]};",
                "",
            ]
        elif opaque := re.fullmatch(r"typedef struct (\w+) \w+", text):
            self.types.setdefault(opaque[1], "void")
        elif alias := re.fullmatch(r"typedef (\w+) (\w+)", text):
            self.types[alias[2]] = self.types[alias[1]]
        elif pointer := FUNCTION_POINTER.fullmatch(text.removeprefix("typedef ")):
            self.add_delegate(pointer, pointer[2], declaration.comment)
        elif function := re.fullmatch(r"(.+?)(maodian_\w+)\((.*)\)", text):
            imported = f"[DllImport(Library, CallingConvention = {CONVENTION}, ExactSpelling = true)]"
            declared = self.signature(function[1], function[2], function[3], "static extern")
            self.members += [*summary(declaration.comment), imported, *declared, ""]
        else:
            sys.exit(f"generate.py can't translate `{text}`")


def translate(header: str) -> str:
    """Gives the whole C# file."""
    found = declarations(header)
    translator = Translator()
    # Structures may point at those that come later.
    translator.types.update({it.text.split()[1]: it.text.split()[1] for it in found if it.fields})
    for declaration in found:
        translator.add(declaration)
    native = [
        *summary(["The C API as it is."]),
        *block("public static unsafe partial class Native", translator.members[:-1]),
    ]
    head = [
        "// <auto-generated>From maodian.h, by generate.py.</auto-generated>",
        "#nullable enable",
        "#pragma warning disable CS1591 // The header leaves a few plain fields without a comment.",
        "using System;",
        "using System.Runtime.InteropServices;",
        "",
    ]
    return "\n".join(head + block("namespace Maodian.Interop", translator.outer + native))


if __name__ == "__main__":
    print(translate(Path(sys.argv[1]).read_text(encoding="utf-8")))
