import io
import zipfile
from datetime import datetime

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from common.errors import InputError
from common.tables import csv_download, csv_text, read_table, writing, xlsx_download


def read(content, **options):
    return read_table(io.BytesIO(content.encode() if isinstance(content, str) else content), "t", **options)


def workbook(cells):
    """`cells` maps a reference to a value, or to a value and its number format."""
    output = io.BytesIO()
    with xlsxwriter.Workbook(output) as book:
        sheet = book.add_worksheet()
        for reference, cell in cells.items():
            value, number_format = cell if isinstance(cell, tuple) else (cell, "General")
            sheet.write(reference, value, book.add_format({"num_format": number_format}))
    return output.getvalue()


def crafted(rows, prologue=""):
    """A workbook whose sheet holds this XML."""
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook({"A1": "a"}))) as source, zipfile.ZipFile(output, "w") as archive:
        sheet = f"{prologue}<worksheet><sheetData>{rows}</sheetData></worksheet>"
        for part in source.namelist():
            archive.writestr(part, sheet if part.endswith("sheet1.xml") else source.read(part))
    return output.getvalue()


@pytest.mark.parametrize("required", [(), ("name", "score")])
@pytest.mark.parametrize(
    "content",
    [
        'name,score\nZoë,"1,5"\nBo,"2,5"\n',
        "name;score\r\nZoë;1,5\r\nBo;2,5",
        "name\tscore\rZoë\t1,5\rBo\t2,5\r",
        "\ufeffsep=;\nNAME ; Score\nZoë; 1,5\nBo; 2,5\n",
        "Results, spring\n\nname;score;\nZoë;1,5;\n\n;;\nBo;2,5;\n;;\n",
        "# Exported: 1 May, 10:00\n;name;score\n;Zoë;1,5\n;Bo;2,5\n",
        xlsx_download(
            {"Notes": [["Read me"]], "Data": [["Title"], [], ["Name", "Score"], ["Zoë", "1,5"], ["Bo", "2,5"]]}
        ),
    ],
    ids=range(7),
)
def test_files_as_people_save_them_read_alike(content, required):
    table = read(content, required=required)
    assert table.rows == [["Zoë", "1,5"], ["Bo", "2,5"]]
    assert table.column("name") == ["Zoë", "Bo"]
    assert table.numbers("score") == [1.5, 2.5]


def test_single_column_below_a_title():
    table = read("Class 3b\nUser name\nann\n\nbob\n", required=["username"])
    assert (table.column("username"), table.line_numbers) == (["ann", "bob"], [3, 5])


def test_lines_are_counted_through_cells_with_line_breaks():
    assert read('a,b\n"x\ny",1\nz\n').line_numbers == [2, 4]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "t is empty"),
        ("x,y\n1,2\n", "no column “a”. Its header has “x”, “y”"),
        ("a,A\n1,2\n", "2 columns named “a”"),
        ("a,b\n1,2\n1,2,3\n", "line 3: 3 cells"),
        ('a,b\n1,"2\n3,4\n', "line 2: a quotation mark"),
        ("a\nZoë\n".encode("cp1252"), "line 2: the file's encoding is not UTF-8. Save it as"),
        ("a\nZoë\n".encode("utf-16"), "not UTF-8"),
        ("a\nb\n".encode("utf-16-le"), "not UTF-8"),
        (b"\xd0\xcf\x11\xe0 and so on", "old xls"),
        (workbook({"A1": "a"})[:300], "damaged"),
        ("a\n" * 200_001, "more than 200,000 rows"),
        ("a" + ",b" * 2_000, "more than 2,000 columns"),
        ("a," * 600_000, "more than 2,000 columns"),
        (b"a" * (10 * 2**20 + 1), "larger than 10 MB"),
        (workbook({"A1": "a", "ALL150000": 1}), "more than 2,000,000 cells"),
        (workbook({f"A{line}": "a" * 30_000 for line in range(1, 2_000)}), "unpacks to more than 50 MB"),
        (workbook({f"A{line}": "😀" * 16_000 for line in range(1, 900)}), "unpacks to more than 50 MB"),
        ("a\n" + "x" * 131_073, "more than 131,072 characters"),
        (crafted(f'<row><c t="str"><v>{"x" * 131_073}</v></c></row>'), "more than 131,072 characters"),
        (crafted('<c r="A45000"><v>1</v></c><c r="BXX1"><v>1</v></c>'), "more than 2,000,000 cells"),
        (crafted(f'<c r="{"A" * 300_000}1"><v>1</v></c>'), "more than 2,000 columns"),
        (crafted("<a>" * 10_000 + "</a>" * 10_000), "damaged"),
        (crafted(f'<row a="{"x" * 1_100_000}"/>'), "damaged"),
        (crafted("&a;", prologue='<!DOCTYPE worksheet [<!ENTITY a "b">]>'), "damaged"),
    ],
    ids=range(24),
)
def test_refusals_name_the_cause(content, message):
    with pytest.raises(InputError, match=message):
        read(content, required=["a"])


def test_a_zip_bomb_is_refused():
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(51 * 2**20))
    with pytest.raises(InputError, match="unpacks to more than 50 MB"):
        read(output.getvalue())


def test_a_command_may_read_more_than_an_upload(tmp_path):
    path = tmp_path / "long.csv"
    path.write_text("a\n" * 200_002)
    assert len(read_table(path).rows) == 200_001


def test_a_command_has_limits_of_its_own(tmp_path):
    path = tmp_path / "sparse.xlsx"
    for cells, message in [("A2000001", "2,000,000 rows"), ("ALL30001", "30,000,000 cells")]:
        path.write_bytes(crafted(f'<c r="{cells}"><v>1</v></c>'))
        with pytest.raises(InputError, match=message):
            read_table(path)


@pytest.mark.parametrize(("notes", "header"), [(9, ["a", "b"]), (10, ["Note"])])
def test_the_first_ten_sheets_are_searched(notes, header):
    sheets = {str(number): [["Note"]] for number in range(notes)}
    assert read(xlsx_download({**sheets, "Data": [["a", "b"]]})).header == header


@pytest.mark.parametrize(
    ("ending", "kept"),
    [
        ("Total,3\n", 0),
        ('GRAND TOTAL:,3\nAverage,"1,5"\nSource: us\n', 0),
        ("Total,3\ncy,1\n", 2),
        ("total,partial\n", 1),
        ("total\n", 1),
        ("mean,x\nMean,3\n", 2),
    ],
)
def test_totals_below_a_table_are_left_out_with_a_warning(ending, kept):
    table = read(f"name,score\nann,1\nbo,2\n{ending}")
    assert len(table.rows) == 2 + kept
    assert [warning[:19] for warning in table.warnings] == ([] if kept else ["t, line 4: left out"])


def test_an_error_in_a_workbook_is_named():
    with pytest.raises(InputError, match="line 2: column “1” holds the error #DIV/0!"):
        read(crafted('<row><c><v>1</v></c></row><row><c t="e"><v>#DIV/0!</v></c></row>')).column("1")


def test_xlsx_cells_read_as_they_were_typed():
    cells = {"A1": "a", "A2": 4, "A3": (0.5, "0%"), "A4": (0.07, "0.0%"), "A5": 0.1 + 0.2, "A6": True}
    assert read(workbook(cells)).column("a") == ["4", "50%", "7%", "0.3", "TRUE"]


def test_a_date_is_refused_only_in_a_column_that_is_read():
    day = (datetime.fromisoformat("2026-01-02"), "d-mmm")
    table = read(workbook({"B1": "Timestamp", "C1": "name", "D1": "answer", "B2": day, "C2": "ann", "D3": day}))
    assert table.column("name") == ["ann", ""]
    with pytest.raises(InputError, match=r"line 3: column “answer” holds the date or time 2026-01-02.*1/2"):
        table.column("answer")


@pytest.mark.parametrize(
    ("content", "numbers"),
    [
        ("a,b\nx,1.234\nx,-2e3\nx,\n", [1.234, -2000, 0]),
        ("a;b\nx;1.234\nx;2,5\n", [1234, 2.5]),
        ("a;b\nx;1,234\nx;0,125\n", [1.234, 0.125]),
        ('a,b\nx,"1,234"\nx,"1,234,567"\n', [1234, 1234567]),
        ("a;b\nx;1\u00a0234,5\nx;３，５\n", [1234.5, 3.5]),
        (xlsx_download({"s": [["a", "b"], ["x", 1.234]]}), [1.234]),
    ],
    ids=range(6),
)
def test_numbers(content, numbers):
    assert read(content).numbers("b", blank=0) == numbers


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("1.234", "could be 1.234 or 1234"),
        ("1,234", "could be"),
        ("nan", "is not"),
        ("1e999", "is not"),
        ("", "is not"),
    ],
)
def test_doubtful_numbers_are_refused_by_line_and_value(cell, cause):
    with pytest.raises(InputError, match=f"line 3: “{cell}” in column “b” {cause}"):
        read(f"a;b\nx;7\nx;{cell}\n").numbers("b")


def test_a_csv_download_runs_no_formula():
    download = csv_download([["=a", "é"], ["-3", -3], ["+1", "@x"], ["-1+1", None]])
    assert download.decode() == "\ufeff'=a,é\r\n-3,-3\r\n'+1,'@x\r\n'-1+1,\r\n"
    assert csv_text([["=a", "b,c"]]) == '=a,"b,c"\n'


@pytest.mark.parametrize("download", [csv_download, lambda rows: xlsx_download({"Sheet": rows})])
@pytest.mark.parametrize(("limit", "unit"), [("MAX_DOWNLOAD_ROWS", "rows"), ("MAX_DOWNLOAD_CHARACTERS", "characters")])
def test_a_download_past_its_limit_is_refused_rather_than_cut_short(monkeypatch, download, limit, unit):
    monkeypatch.setattr(writing, limit, 2)
    assert read(download([["a"], ["b"]])).rows == [["b"]]
    with pytest.raises(InputError, match=f"more than 2 {unit}"):
        download([["a"], ["b"], ["c"]])


def test_any_title_can_name_a_sheet():
    download = xlsx_download({"1/2?" * 20: [["a"], ["=1+1"]], "1:2?" * 20: [["b"]], "": []})
    assert read(download).rows == [["=1+1"]]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.text("=+-@'\",;\t\n 13/.é%").map(str.strip), min_size=2, max_size=2).filter(any)))
def test_downloads_read_back_the_same(rows):
    table = [["first", "second"], *rows]
    for download in (csv_download(table), xlsx_download({"Sheet": table})):
        assert read(download, required=table[0]).rows == rows


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text('a,;\t"\r\n #'))
def test_any_text_gives_a_rectangle_or_a_refusal(content):
    try:
        table = read(content)
    except InputError:
        return
    assert all(len(row) == len(table.header) and any(row) for row in table.rows)
