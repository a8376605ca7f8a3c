import csv
import io

import pytest

from questhall.http.downloads import CsvDownload, Download


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "name", ["a;=1+1;", "a\t@SUM(A1)", "a; +1", 'a;"=1+1";', "a\n=1+1", "a\r-1+1", " \t=1", "a;＝1"]
)
def test_no_cell_is_a_formula_whatever_separates_them(name, separator):
    text = CsvDownload("party", ["When", "Name"], [["now", name], [name, "last"]]).content.decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.lstrip(' \t"').startswith(("=", "+", "-", "@", "＝"))] == []


def test_ordinary_text_and_numbers_are_left_alone():
    assert CsvDownload("x", ["A", "B"], [["Rope; 2-for-1", -5]]).text == "\ufeffA,B\r\nRope; 2-for-1,-5\r\n"


@pytest.mark.parametrize(
    ("name", "file"), [("A\r\nB\x1b[0m", "a-b0m"), ('../"x"\x7f', "x"), ("\x1b\u202e", "questhall")]
)
def test_a_file_name_has_no_control_characters(name, file):
    assert Download(name, "")["Content-Disposition"] == f'attachment; filename="{file}.txt"'
