"""Between rdata's parse tree and our records. rdata's own conversion drops a fit's class and its Call."""

from __future__ import annotations

import gzip
import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rdata.conversion.to_r import build_r_object
from rdata.missing import R_INT_NA
from rdata.parser import CharFlags, RData, RExtraInfo, RObject, RObjectType, RVersions
from rdata.unparser._xdr import UnparserXDR

from rcompat_pca.rfits.language import Language, Symbol
from rcompat_pca.rfits.values import Kind, Opaque, RVector
from rcompat_pca.rprint.number import NA
from rcompat_pca.sources.rtables import TreeReader

_TYPES: dict[Kind, RObjectType] = {
    "logical": RObjectType.LGL,
    "integer": RObjectType.INT,
    "double": RObjectType.REAL,
    "character": RObjectType.STR,
    "list": RObjectType.VEC,
}
_KINDS = {r_type: kind for kind, r_type in _TYPES.items()}
_FORMAT_3 = RVersions(format=3, serialized=0x40200, minimum=0x30500)
_OPAQUE = {RObjectType.CLO: "function", RObjectType.ENV: "environment", RObjectType.GLOBALENV: "environment"}


class Decoder(NamedTuple):
    """Data frames become Tables, as when they are read as data."""

    reader: TreeReader

    def value(self, node: RObject) -> object:
        node = node.referenced_object or node
        r_type = node.info.type
        if r_type == RObjectType.NILVALUE:
            return None
        if r_type in (RObjectType.SYM, RObjectType.MISSINGARG):
            return Symbol("" if node.value is None else self.reader.text(node.value) or "")
        if r_type == RObjectType.LANG:
            (_, function), *arguments = self.pairs(node)
            return Language(function, tuple(arguments))
        if r_type == RObjectType.LIST:
            names, items = zip(*self.pairs(node), strict=True)
            return RVector("list", list(items), {"names": RVector.of_labels(names)})
        if r_type not in _KINDS:
            return Opaque(_OPAQUE.get(r_type, r_type.name.lower()))
        if "data.frame" in self.reader.classes(node):
            return self.reader.table(node)
        attributes = {str(name): value for name, value in self.pairs(node.attributes)}
        if r_type in (RObjectType.STR, RObjectType.VEC):
            decode = self.reader.text if r_type == RObjectType.STR else self.value
            return RVector(_KINDS[r_type], [decode(item) for item in node.value], attributes)
        # R stores NA as a signalling NaN, on which numpy would warn; setting the quiet bit keeps its payload.
        numbers = np.ma.filled(node.value.astype(np.float64), NA)
        numbers.view(np.uint64)[np.isnan(numbers)] |= np.uint64(1 << 51)
        return RVector(_KINDS[r_type], numbers, attributes)

    def pairs(self, node: RObject | None) -> Iterator[tuple[str | None, object]]:
        while node is not None and node.info.type in (RObjectType.LIST, RObjectType.LANG):
            tag = None if node.tag is None else self.value(node.tag)
            head, node = node.value
            yield tag.name if isinstance(tag, Symbol) else None, self.value(head)


class _Unparser(UnparserXDR):
    """rdata's own cannot write the empty argument of `d[, 1]`, which is a bare type code."""

    def unparse_int(self, value: int | np.int32) -> None:
        # Each label takes two of these, and rdata would build an array for each.
        self.file.write(int(value).to_bytes(4, "big", signed=True))

    def unparse_r_object(self, obj: RObject) -> None:
        if obj.info.type == RObjectType.MISSINGARG:
            self.unparse_int(obj.info.type.value)
        else:
            super().unparse_r_object(obj)


def write_object(value: object, path: Path, name: str | None) -> None:
    """As R's saveRDS() or, given a name, as its save()."""
    tree = _encoded(value) if name is None else _pairlist([(name, value)])
    stream = io.BytesIO()
    stream.write(b"" if name is None else b"RDX3\n")
    _Unparser(stream).unparse_r_data(RData(_FORMAT_3, RExtraInfo("UTF-8"), tree))
    with path.open("wb") as file, gzip.GzipFile("", "wb", compresslevel=1, fileobj=file, mtime=0) as packed:
        packed.write(stream.getbuffer())


def _encoded(value: object) -> RObject:
    if isinstance(value, Symbol):
        if not value.name:
            return build_r_object(RObjectType.MISSINGARG)
        return build_r_object(RObjectType.SYM, value=_string(value.name))
    if isinstance(value, Language):
        return build_r_object(RObjectType.LANG, value=(_encoded(value.function), _pairlist(value.arguments)))
    if not isinstance(value, RVector):
        return build_r_object(RObjectType.NILVALUE)
    items = value.items
    if not value.is_numeric:
        items = [_string(item) if value.kind == "character" else _encoded(item) for item in items]
    elif value.kind != "double":
        items = np.where(np.isnan(items), R_INT_NA, items).astype(np.int32)
    attributes = _pairlist(value.attributes.items()) if value.attributes else None
    return build_r_object(_TYPES[value.kind], value=items, attributes=attributes, is_object=bool(value.classes))


def _string(text: str | None) -> RObject:
    if text is None:
        return build_r_object(RObjectType.CHAR)
    flags = CharFlags.ASCII if text.isascii() else CharFlags.UTF8
    return build_r_object(RObjectType.CHAR, value=text.encode(errors="replace").replace(b"\0", b""), gp=flags)


def _pairlist(pairs: Iterable[tuple[str | None, object]]) -> RObject:
    tail = _encoded(None)
    for name, value in reversed(list(pairs)):
        tag = None if name is None else _encoded(Symbol(name))
        tail = build_r_object(RObjectType.LIST, value=(_encoded(value), tail), tag=tag)
    return tail
