"""rdata's parser, mended for ordinary workspaces.

rdata 1.1 stops at raw vectors and at much byte code, which any glm, ggplot or much-used function brings along,
and drops the end of a sequence such as 10:1. Objects that hold no data are only stepped over.
"""

from __future__ import annotations

import bz2
import gzip
import lzma
import re
from collections.abc import Callable
from typing import Any

import numpy as np
from rdata.parser import DEFAULT_ALTREP_MAP, RData, RObject, RObjectInfo, RObjectType, parse_data
from rdata.parser._xdr import ParserXDR

_DECOMPRESSORS: dict[bytes, Callable[[bytes], bytes]] = {
    b"\x1f\x8b": gzip.decompress,
    b"BZh": bz2.decompress,
    b"\xfd7zXZ\x00": lzma.decompress,
}
_XDR_HEADER = re.compile(rb"(?:RDX[23]\n)?X\n")
# The type codes of R's serialisation.
_WEAK_REFERENCE, _RAW, _BYTE_CODE, _PACKAGE, _BASE_NAMESPACE, _UNBOUND = 23, 24, 21, 248, 250, 252
_SHARED_CELL, _SEEN_CELL = 244, 243
_CELLS, _CELLS_WITH_ATTRIBUTES = (2, 6), (239, 240)
_HAS_ATTRIBUTES = 1 << 9


def _whole_sequence(state: RObject) -> tuple[RObjectInfo, Any]:
    count, start, step = map(int, state.value)
    return _info(RObjectType.INT), (start + step * np.arange(count)).astype(np.int32)


def _info(r_type: RObjectType) -> RObjectInfo:
    return RObjectInfo(r_type, object=False, attributes=False, tag=False, gp=0, reference=0)


_ALTREPS = {**DEFAULT_ALTREP_MAP, b"compact_intseq": _whole_sequence, b"wrap_list": DEFAULT_ALTREP_MAP[b"wrap_real"]}


def parse_tree(data: bytes) -> RData:
    for magic, decompress in _DECOMPRESSORS.items():
        if data.startswith(magic):
            data = decompress(data)
    if not (header := _XDR_HEADER.match(data)):
        return parse_data(data, altrep_constructor_dict=_ALTREPS)
    parser = _Parser(memoryview(data)[header.end() :], expand_altrep=True, altrep_constructor_dict=_ALTREPS)
    parsed = parser.parse_all()
    parser.check_complete()
    return parsed


class _Parser(ParserXDR):
    def parse_int(self) -> int:
        if len(raw := self.file.read(4)) < 4:
            raise EOFError("it ends early")
        return int.from_bytes(raw, "big", signed=True)

    def parse_R_object(self, reference_list: list[RObject] | None = None, *_: Any, **__: Any) -> RObject:
        references = [] if reference_list is None else reference_list
        flags = self.parse_int()
        code = flags & 0xFF
        if code not in (_WEAK_REFERENCE, _RAW, _BYTE_CODE, _PACKAGE, _BASE_NAMESPACE, _UNBOUND):
            self.file.seek(-4, 1)
            return super().parse_R_object(references)
        skipped = RObject(_info(RObjectType.ANY), None, None)
        if code == _RAW:
            self.file.read(self.parse_int())
        elif code == _BYTE_CODE:
            self.parse_int()
            self._skip_byte_code(references)
        elif code == _PACKAGE:
            self.parse_int()
            self._parse_vector_value(references)
        if code in (_PACKAGE, _WEAK_REFERENCE):
            references.append(skipped)
        if flags & _HAS_ATTRIBUTES:
            self.parse_R_object(references)
        return skipped

    def _skip_byte_code(self, references: list[RObject]) -> None:
        """Its instructions, then its constants."""
        self.parse_R_object(references)
        for _ in range(self.parse_int()):
            if (code := self.parse_int()) == _BYTE_CODE:
                self._skip_byte_code(references)
            else:
                self._skip_constant(code, references)

    def _skip_constant(self, code: int, references: list[RObject]) -> None:
        """A call is a chain of cells, each with a tag and a head."""
        while code in (_SHARED_CELL, *_CELLS, *_CELLS_WITH_ATTRIBUTES):
            if code == _SHARED_CELL:
                _, code = self.parse_int(), self.parse_int()
            if code in _CELLS_WITH_ATTRIBUTES:
                self.parse_R_object(references)
            self.parse_R_object(references)
            self._skip_constant(self.parse_int(), references)
            code = self.parse_int()
        if code == _SEEN_CELL:
            self.parse_int()
        else:
            self.parse_R_object(references)
