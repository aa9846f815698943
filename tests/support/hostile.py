"""Small files that are made to cost a reader dearly."""

import io
import json
import lzma
import struct
import zipfile
import zlib

from PIL import Image

HEADING = '<row><c t="inlineStr"><is><t>Name</t></is></c></row>'


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return file.getvalue()


def _links(*links):
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    each = (f'<Relationship Id="r{n}" Type="{kinds}/{kind}" Target="{to}"/>' for n, (kind, to) in enumerate(links))
    return f"<Relationships>{''.join(each)}</Relationships>"


def workbook(*sheets, strings="", prolog="", method=zipfile.ZIP_DEFLATED):
    """Write an XLSX file from the XML of each sheet's rows, and of the shared strings."""
    numbers = range(len(sheets))
    tabs = "".join(f'<sheet name="Tab {n}" r:id="r{n}"/>' for n in numbers)
    parts = {
        "_rels/.rels": _links(("officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": f'<workbook xmlns:r="r"><sheets>{tabs}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": _links(*(("worksheet", f"{n}.xml") for n in numbers), ("sharedStrings", "s.xml")),
        "xl/s.xml": f"<sst>{strings}</sst>",
    }
    parts |= {f"xl/{n}.xml": f"{prolog}<worksheet><sheetData>{sheets[n]}</sheetData></worksheet>" for n in numbers}
    return zipped(parts, method)


def empty_cells(rows=49_000):
    return workbook(HEADING + f"<row>{'<c/>' * 80}</row>" * rows)


def shared_string(rows=49_000):
    row = '<row><c t="s"><v>0</v></c></row>'
    return workbook(HEADING + row * rows, strings=f"<si><t> {'x' * 32_000} </t></si>")


def nested(depth=2_000_000):
    return workbook(HEADING + "<a>" * depth + "</a>" * depth)


def long_tag(size=15_000_000):
    return workbook(f'{HEADING}<row a="{"x" * size}"/>')


def wide_export(rows=900):
    header = {"undercard": "league", "layout": 1, "format": 4, "exported_at": 1_800_000_000}
    row = json.dumps(["fighters", {f"c{n}": 0 for n in range(20_000)}], separators=(",", ":")) + "\n"
    packer = lzma.LZMACompressor(preset=1)
    lines = [json.dumps(header).encode() + b"\n", *[row.encode()] * rows]
    return b"".join([*map(packer.compress, lines), packer.flush()])


def thin_png(height=20_000_000):
    """Write a picture one pixel wide, which would take Pillow itself hundreds of megabytes."""

    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 1, height, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(2 * height))) + chunk(b"IEND", b"")


def plain_picture(kind, size, mode="RGB", **options):
    file = io.BytesIO()
    Image.new(mode, size, "red").save(file, kind, **options)
    return file.getvalue()


def dotted_key(parts=9_990, part="a."):
    return part * parts + "a=1"
