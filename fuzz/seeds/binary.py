"""Writes the seeds that are not text. Its argument is the folder with the sample files, or empty."""

import sys
import zlib
from pathlib import Path
from struct import pack, unpack_from

CORPUS = Path("corpus")
BLOCK = bytes(range(16))


def dds(four_letters: bytes) -> bytes:
    return pack("<4s7I44x2I4s20xI16x", b"DDS ", 124, 0x1007, 4, 4, 0, 0, 0, 32, 4, four_letters, 0x1000)


def ktx2(vulkan_format: int, scheme: int, level: bytes) -> bytes:
    header = pack("<12s9I", b"\xabKTX 20\xbb\r\n\x1a\n", vulkan_format, 1, 4, 4, 0, 0, 1, 1, scheme)
    return header + pack("<4I5QI", 104, 4, 0, 0, 0, 0, 108, len(level), 16, 4) + level


def bmfont() -> bytes:
    blocks = [
        pack("<h12x", 10) + b"Hits\0",
        pack("<5H5x", 12, 9, 16, 16, 1),
        b"a.png\0",
        b"".join(pack("<I4H3h2x", letter, 0, 0, 2, 4, 1, 5, 5) for letter in b"12"),
        pack("<2Ih", *b"12", -2),
    ]
    return b"BMF\3" + b"".join(pack("<BI", kind, len(block)) + block for kind, block in enumerate(blocks, 1))


def without_resources(psd: bytes) -> bytes:
    """A Photoshop file without its thumbnail, profile and metadata, where most changes would otherwise land."""
    start = 30 + unpack_from(">I", psd, 26)[0]
    return psd[:start] + bytes(4) + psd[start + 4 + unpack_from(">I", psd, start)[0] :]


(CORPUS / "image/dds").write_bytes(dds(b"DXT5") + BLOCK)
(CORPUS / "image/dds-bc7").write_bytes(dds(b"DX10") + pack("<5I", 98, 3, 0, 1, 0) + BLOCK)
(CORPUS / "image/ktx2-bc3").write_bytes(ktx2(137, 0, BLOCK))
(CORPUS / "image/ktx2-astc").write_bytes(ktx2(157, 0, b"\x42" + BLOCK[1:]))
(CORPUS / "image/ktx2-etc2-zlib").write_bytes(ktx2(151, 3, zlib.compress(BLOCK)))
(CORPUS / "image/ktx2-zstd").write_bytes(ktx2(145, 2, b"\x28\xb5\x2f\xfd\x20\x10\x81\0\0" + BLOCK))
(CORPUS / "font/bmfont").write_bytes(bmfont())

if sys.argv[1]:
    samples = Path(sys.argv[1]) / "data"
    for sample in samples.glob("psd/*.ps[db]"):
        (CORPUS / "photoshop" / sample.name).write_bytes(without_resources(sample.read_bytes()))
    (CORPUS / "photoshop/whole").write_bytes((samples / "psd/16bit5x5.psd").read_bytes())
    for number, sample in enumerate(sorted(samples.glob("fairygui/unity-examples/assets/Basics/**/*.xml"))):
        if sample.name != "package.xml" and sample.stat().st_size < 4000:
            (CORPUS / f"fairygui/component{number}").write_bytes(sample.read_bytes())
