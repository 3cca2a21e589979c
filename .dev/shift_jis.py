#!/usr/bin/env python3
"""Writes runtime/base/shift_jis_pairs.inc from Python's own table of code page 932."""
from pathlib import Path


def character(lead, trail):
    try:
        text = bytes([lead, trail]).decode("cp932")
    except UnicodeDecodeError:
        return " "
    is_private = "\ue000" <= text[0] <= "\uf8ff"
    return " " if len(text) != 1 or is_private else text


lines = ["// Made by .dev/shift_jis.py."]
for lead in range(0x81, 0xFD):
    row = "".join(character(lead, trail) for trail in range(0x40, 0xFD))
    if row.strip(" "):
        lines.append(f'[0x{lead:X} - 0x80] = u"{row}",')
table = Path(__file__).parent.parent / "runtime/base/shift_jis_pairs.inc"
table.write_text("\n".join(lines) + "\n", encoding="utf-8")
