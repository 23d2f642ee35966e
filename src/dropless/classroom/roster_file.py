"""A roster's file as rows of text, in each way that it could be read."""

import csv
import io
import zipfile
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum
from yaml.reader import Reader, ReaderError

from dropless.errors import BadInput

MAX_BYTES = 2 * 2**20
MAX_UNPACKED = 16 * 2**20  # a workbook is a zip file
MAX_CELLS = 500_000
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
UNCLOSED = "\0"  # no text holds it. It ends a cell whose quotation mark is never closed.

type Row = tuple[int, list[str]]  # its number, as a spreadsheet shows it, and its cells


def sheets(path: Path) -> dict[str, list[list[Row]]]:
    """By the sheet's name, its rows that are not blank. Text is one sheet, read once for each separator."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}.", "Give the path of a CSV or xlsx file.") from None
    _limit(path, len(data), MAX_BYTES)
    return _workbook(path, data) if path.suffix.lower() in WORKBOOKS else {"": _separated(path, data)}


def _limit(path: Path, size: int, limit: int, when: str = "") -> None:
    if size > limit:
        cure = "Copy the names and e-mail addresses into a new file."
        raise BadInput(f"{path}: larger than {limit >> 20} MiB{when}.", cure)


def _workbook(path: Path, data: bytes) -> dict[str, list[list[Row]]]:
    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            unpacked = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
            _limit(path, unpacked, MAX_UNPACKED, " when unpacked")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [it.name for it in book.sheets_metadata if it.visible == SheetVisibleEnum.Visible]
        return {name: [_rows(path, book.get_sheet_by_name(name, load_merged_cells=False))] for name in shown}
    except (CalamineError, zipfile.BadZipFile) as error:
        cure = "Save it again as xlsx or as CSV UTF-8, without a password."
        raise BadInput(f"{path}: this cannot be opened as a workbook ({error}).", cure) from None


def _rows(path: Path, sheet: CalamineSheet) -> list[Row]:
    row, column = (index + 1 for index in sheet.end or (0, 0))
    if row * column > MAX_CELLS:
        cause = f"{path}: the sheet {sheet.name!r} reaches row {row:,} and column {column:,}."
        raise BadInput(cause, f"Clear stray cells, so that it spans at most {MAX_CELLS:,}.")
    return _filled([[_shown(cell) for cell in cells] for cells in sheet.to_python(skip_empty_area=False)])


def _shown(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _separated(path: Path, data: bytes) -> list[list[Row]]:
    try:
        # UTF-8 or UTF-16. Nothing tells one Windows code page from another, and a guess garbles names.
        text = str(Reader(data).buffer).strip("\ufeff\0")
    except ReaderError as error:
        row = data.count(b"\n", 0, error.position) + 1
        cause = f"{path}, row {row}: this is not UTF-8 text ({error.reason})."
        raise BadInput(cause, "Save it as xlsx, or as CSV UTF-8, without control characters.") from None
    readings = []
    for separator in ",;\t|":
        lines = io.StringIO(f"{text}\n{UNCLOSED}", newline="")
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        try:
            readings.append(_filled(list(reader)))
        except csv.Error as error:
            cause = f"{path}, row {reader.line_num}: this is not CSV ({error})."
            raise BadInput(cause, "Look above it for a quotation mark that is never closed.") from None
    return readings


def _filled(rows: list[list[str]]) -> list[Row]:
    return [
        (number, [cell.strip() for cell in row])
        for number, row in enumerate(rows, 1)
        if row != [UNCLOSED] and "".join(row).strip()
    ]
