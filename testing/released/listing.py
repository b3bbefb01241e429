"""Writes Rust that uses every documented item of a release, so that a later break fails to compile.

Usage: listing.py OUTPUT_FOLDER CRATE.json...

The inputs are rustdoc's JSON, format 57, of that release. README.md has the commands.
"""

import json
import sys
from pathlib import Path
from typing import Any

Json = Any
UNSTABLE_TRAITS = {"Freeze", "UnsafeUnpin", "StructuralPartialEq", "TrivialClone"}


class Unnameable(Exception):
    """The item mentions something that users cannot name."""


def only(variant: Json) -> tuple[str, Json]:
    """The name and the contents of a Rust enum as serde writes it."""
    return (variant, None) if isinstance(variant, str) else next(iter(variant.items()))


class Crate:
    """One crate's documented items, and the code that uses them."""

    def __init__(self, file: Path, crates: dict[str, "Crate"]) -> None:
        self.doc, self.name, self.crates = json.loads(file.read_text()), file.stem, crates
        self.paths: dict[int, str] = {}
        self.own, self.elided = "Self", ""
        self.walk(self.item(self.doc["root"]), self.name)

    def item(self, number: int) -> Json:
        return self.doc["index"][str(number)]

    def walk(self, module: Json, prefix: str) -> None:
        for item in map(self.item, module["inner"]["module"]["items"]):
            kind, inner = only(item["inner"])
            if kind == "use":
                self.paths.setdefault(inner["id"], f"{prefix}::{inner['name']}")
                item = self.doc["index"].get(str(inner["id"]))
                if item and inner["is_glob"]:
                    del self.paths[inner["id"]]
                    self.walk(item, prefix)
            elif kind == "module":
                self.walk(item, f"{prefix}::{item['name']}")
            else:
                self.paths[item["id"]] = f"{prefix}::{item['name']}"

    def path(self, path: Json) -> str:
        name = self.paths.get(path["id"])
        parts = self.doc["paths"].get(str(path["id"]), {}).get("path", [""])
        if not name and parts[0] in ("std", "core", "alloc") and parts[-1] not in UNSTABLE_TRAITS:
            name = f"std::{parts[1]}::{parts[-1]}"
        elif not name and (other := self.crates.get(parts[0])):
            defined = other.doc["paths"]
            name = next((p for n, p in other.paths.items() if defined[str(n)]["path"] == parts), "")
        if not name:
            raise Unnameable
        return name + self.arguments(path["args"])

    def arguments(self, arguments: Json) -> str:
        kind, inner = only(arguments or "none")
        if kind == "parenthesized":
            return f"({self.types(inner['inputs'])}){self.result(inner['output'])}"
        if kind == "none":
            return ""
        each = [self.argument(*only(argument)) for argument in inner["args"]]
        for it in inner["constraints"]:
            each.append(f"{it['name']} = {self.type(it['binding']['equality']['type'])}")
        return f"<{', '.join(each)}>"

    def argument(self, kind: str, inner: Json) -> str:
        if kind == "lifetime":
            return str(self.elided or inner if inner == "'_" else inner)
        return self.type(inner) if kind == "type" else str(inner["expr"])

    def result(self, result: Json) -> str:
        return f" -> {self.type(result)}" if result else ""

    def types(self, types: Json) -> str:
        return "".join(f"{self.type(it)}, " for it in types)

    def bounds(self, bounds: Json) -> str:
        def bound(kind: str, it: Json) -> str:
            if kind != "trait_bound":
                return str(it)
            return ("?" if it["modifier"] == "maybe" else "") + self.path(it["trait"])

        return " + ".join(bound(*only(it)) for it in bounds if "use" not in it)

    def type(self, described: Json) -> str:
        kind, it = only(described)
        match kind:
            case "resolved_path":
                return self.path(it)
            case "generic" | "primitive":
                return self.own if it == "Self" else str(it)
            case "tuple":
                return f"({self.types(it)})"
            case "slice":
                return f"[{self.type(it)}]"
            case "array" if it["len"].isdigit():
                return f"[{self.type(it['type'])}; {it['len']}]"
            case "impl_trait":
                return f"(impl {self.bounds(it)})"
            case "dyn_trait":
                each = [self.path(bound["trait"]) for bound in it["traits"]]
                return f"(dyn {' + '.join([*each, *filter(None, [it['lifetime']])])})"
            case "borrowed_ref":
                lifetime = it["lifetime"] or self.elided
                return f"&{lifetime} {'mut ' * it['is_mutable']}{self.type(it['type'])}"
            case "raw_pointer":
                return f"*{'mut' if it['is_mutable'] else 'const'} {self.type(it['type'])}"
            case "qualified_path" if it["self_type"] == {"generic": "Self"}:
                return f"{self.own}::{it['name']}"
        raise Unnameable

    def generics(self, *all_generics: Json) -> tuple[list[str], str]:
        """The parameters, and the `where` clause."""
        lifetimes, others, clauses = [], [], []
        for generics in all_generics:
            for parameter in generics["params"]:
                kind, it = only(parameter["kind"])
                if kind == "lifetime":
                    lifetimes.append(parameter["name"])
                elif not it["is_synthetic"]:
                    others.append(f"{parameter['name']}: {self.bounds(it['bounds'])}")
            for predicate in generics["where_predicates"]:
                it = predicate["bound_predicate"]
                clauses.append(f"{self.type(it['type'])}: {self.bounds(it['bounds'])}")
        return lifetimes + others, f" where {', '.join(clauses)}" * bool(clauses)

    def function(self, path: str, function: Json, *outer: Json, own: str = "") -> str:
        parameters, clause = self.generics(*outer, function["generics"])
        inputs, header = function["sig"]["inputs"], function["header"]
        types = [self.type(it) for _, it in inputs]
        if inputs and inputs[0][0] == "self" and types[0].startswith("& "):
            types[0], self.elided = "&'own" + types[0][1:], "'own"
            parameters.insert(0, "'own")
        result, self.elided = self.result(function["sig"]["output"]), ""
        declared = ", ".join(f"a{n}: {it}" for n, it in enumerate(types))
        call = f"{path}({', '.join(f'a{n}' for n in range(len(types)))})"
        kind = "const " * header["is_const"] + "unsafe " * header["is_unsafe"]
        generics = ", ".join([*parameters, *filter(None, [own])])
        return f"{kind}fn used<{generics}>({declared}){result}{clause} {{ {call} }}"

    def pattern(self, path: str, item: Json, shape: Json) -> tuple[str, str]:
        """A pattern that takes a struct or a variant apart, and statements that check its types."""
        kind, it = only(shape)
        numbers = [] if it is None else it if kind == "tuple" else it["fields"]
        fields = [self.item(number) for number in numbers if number is not None]
        is_open = "non_exhaustive" in item["attrs"] or None in numbers
        is_open = is_open or isinstance(it, dict) and it["has_stripped_fields"]
        bound = "".join(f"{field['name']}: f{field['name']}, " for field in fields)
        types = [self.type(field["inner"]["struct_field"]) for field in fields]
        checks = [f"let _: &{t} = f{f['name']}; " for f, t in zip(fields, types, strict=True)]
        return f"{path} {{ {bound}{'..' * bool(is_open)} }}", "".join(checks)

    def data(self, path: str, item: Json, kind: str, inner: Json) -> str:
        parameters, clause = self.generics(inner["generics"])
        names = ", ".join(parameter.split(":")[0] for parameter in parameters)
        self.own = f"{path}<{names}>"
        parts = [(path, item, inner.get("kind"))]
        numbers = ""
        if kind == "enum":
            variants = list(map(self.item, inner["variants"]))
            parts = [(f"{path}::{v['name']}", v, v["inner"]["variant"]["kind"]) for v in variants]
            for name, variant, _ in parts:
                if fixed := variant["inner"]["variant"]["discriminant"]:
                    numbers += f" const _: () = assert!({name} as u64 == {fixed['value']});"
        arms = "".join("{} => {{ {}}} ".format(*self.pattern(*part)) for part in parts)
        rest = "_ => {} " * (kind == "enum" and ("non_exhaustive" in item["attrs"] or not parts))
        head = f"fn used<{', '.join(parameters)}>(it: &{self.own}){clause}"
        return f"{head} {{ match it {{ {arms}{rest}}} }}{numbers}"

    def implementation(self, it: Json) -> str:
        parameters, clause = self.generics(it["generics"])
        head = f"fn used<'own, {', '.join(parameters)}>(it: &'own {self.type(it['for'])})"
        return f"{head} -> &'own (impl {self.path(it['trait'])} + ?Sized){clause} {{ it }}"

    def member(self, item: Json, it: Json) -> str:
        self.own = self.type(it["for"])
        kind, inner = only(item["inner"])
        path = f"<{self.own}>::{item['name']}"
        if kind == "function":
            return self.function(path, inner, it["generics"])
        return f"const _: {self.type(inner['type'])} = {path};"

    def method(self, trait: str, item: Json) -> str:
        self.own = "Own"
        path = f"<Own as {trait}>::{item['name']}"
        return self.function(path, item["inner"]["function"], own=f"Own: {trait}")

    def uses(self, number: int, path: str) -> list[str]:
        item = self.doc["index"].get(str(number))
        found: list[str] = []
        # Bindings follow C, whose structs grow, so only their names are held.
        if not item or self.name.endswith("_sys"):
            return found
        kind, inner = only(item["inner"])

        def attempt(make: Any, *arguments: Json) -> None:
            try:
                found.append(make(*arguments))
            except Unnameable:
                self.elided = ""

        if kind == "function":
            attempt(self.function, path, inner)
        elif kind == "constant":
            attempt(lambda: f"const _: {self.type(inner['type'])} = {path};")
        elif kind in ("struct", "enum"):
            attempt(self.data, path, item, kind, inner)
        elif kind == "trait":
            for member in map(self.item, inner["items"]):
                if "function" in member["inner"]:
                    attempt(self.method, path, member)
        blocks = inner.get("impls", inner.get("implementations", [])) if inner else []
        for it in (self.item(block)["inner"]["impl"] for block in blocks):
            if not it["trait"]:
                for member in it["items"]:
                    attempt(self.member, self.item(member), it)
            elif not it["is_negative"] and not it["blanket_impl"]:
                attempt(self.implementation, it)
        return found

    def listing(self) -> str:
        lines = ["// Generated by listing.py."]
        for number, path in sorted(self.paths.items(), key=lambda entry: entry[1]):
            lines.append(f"const _: () = {{ use {path}; }};")
            lines += [f"const _: () = {{ {use} }};" for use in self.uses(number, path)]
        return "\n".join(dict.fromkeys(lines)) + "\n"


if __name__ == "__main__":
    known: dict[str, Crate] = {}
    known.update((Path(file).stem, Crate(Path(file), known)) for file in sys.argv[2:])
    for crate in known.values():
        (Path(sys.argv[1]) / f"{crate.name}.rs").write_text(crate.listing())
