"""The planet table as users and spreadsheets save it, and the tables that dayside writes."""

import csv
import io

import pytest

from dayside.catalog.planets import find_planet, read_planets
from dayside.catalog.system import slugify
from dayside.catalog.user_tables import read_rows
from dayside.errors import DaysideError
from dayside.project import TEMPLATE_DIRECTORY
from dayside.tables import read_data_frame, read_typed_rows, write_rows

TABLE = (TEMPLATE_DIRECTORY / "config/planets.csv").read_text()
HEADER, BODY = TABLE.split("\n", 1)
CELLS = list(csv.reader(TABLE.splitlines()))


def format_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def add_note(note):
    return TABLE.replace("photometry", "notes").replace("11.338,,", f"11.338,,{note}")


EQUIVALENT_LAYOUTS = {
    "Windows": "\ufeff" + TABLE.replace("\n", "\r\n"),
    "old Mac": TABLE.replace("\n", "\r"),
    "tabs": format_csv(CELLS, delimiter="\t"),
    "semicolons and decimal commas": "sep=;\n" + TABLE.replace(",", ";").replace(".", ","),
    "quoted decimal commas": format_csv([[cell.replace(".", ",") for cell in row] for row in CELLS]),
    "all quoted": format_csv(CELLS, quoting=csv.QUOTE_ALL),
    "spaces": TABLE.replace(",", " , "),
    "letter case": HEADER.upper().replace("_", " ") + "\n" + BODY.replace("kepler,", "Kepler,"),
    "titles": "My planets,,\nexported 2024-10-15\n\n" + TABLE,
    "empty rows and comments": TABLE.replace("\nKOI", '\n\n,,,\n  \n# left out,"for now\nKOI') + ",,,\n",
    "header repeated": TABLE.replace("\nKOI", f"\n{HEADER}\nKOI"),
    "columns reversed": format_csv([row[::-1] for row in CELLS]),
    "trailing separators": TABLE.replace("\n", ",\n"),
    "a note on two lines": add_note('"dark,\nand grazing"'),
    "catalogue names": TABLE.replace(",tic,", ",tic_id,")
    .replace("100100827", "TIC 100100827")
    .replace("5780885", "KIC005780885"),
    "numbers from pandas": TABLE.replace("100100827", "100100827.0")
    .replace("5850", "5.85E+03")
    .replace("1.32,,,", "1.32,NaN,n/a,"),
    "hard spaces": TABLE.replace(" b", "\N{NO-BREAK SPACE}b"),
}


def read_table(tmp_path, text):
    (tmp_path / "planets.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_planets(tmp_path / "planets.csv")


@pytest.mark.parametrize("layout", EQUIVALENT_LAYOUTS)
def test_equivalent_layouts_give_same_planets(tmp_path, planets, layout):
    assert read_table(tmp_path, EQUIVALENT_LAYOUTS[layout]) == planets
    assert (planets["tres-2b"].pl_orbper, planets["koi-13b"].dilution) == (2.470613377, 1.913)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("2.470613377", "", r"line 2 \(TrES-2 b\) has no value for pl_orbper"),
        ("2.470613377", "#DIV/0!", "line 2: cannot read pl_orbper"),
        ("2.470613377", "inf", "line 2: cannot read pl_orbper"),
        ("2.470613377", "2,470613377", "line 2"),
        ("5850", '"5,850"', "thousands separator"),
        ("2454955.763305", "122.763305", "pl_tranmid"),
        ("1.74319", "0.0726", "pl_trandur"),
        ("0.8429", "83.9", "does not transit"),
        ("11446443", "1.14E+07", "all its digits"),
        ("11446443", "TIC 399860444", "cannot read kic"),
        ("dilution", "dillution", "If that is dilution"),
        ("sy_kepmag", "st_teff", "st_teff twice"),
        ("pl_name", "planet", "no header line"),
        ("Kepler-7 b", "tres-2B", "would share"),
        ("TrES-2 b", "TrES-2 b\0", "control character"),
        ("11.338,,", '11.338,,"my files', "line 2 opens a quotation mark"),
    ],
)
def test_invalid_input_error_names_cause(tmp_path, old, new, expected):
    with pytest.raises(DaysideError, match=expected):
        table = read_table(tmp_path, TABLE.replace(old, new))
        for slug in table.names:
            find_planet(table, slug)


def test_other_encodings_are_refused(tmp_path):
    with pytest.raises(DaysideError, match="UTF-8"):
        read_table(tmp_path, TABLE.encode("utf-16"))


def test_find_planet_ignores_case_and_spacing(planets):
    assert {find_planet(planets, name).pl_name for name in ("hat-p-7b", "HAT P 7 B", " HAT-P-7 b ")} == {"HAT-P-7 b"}
    with pytest.raises(DaysideError, match="Nearest names: HAT-P-7 b"):
        find_planet(planets, "HAT-P-7 c")


@pytest.mark.parametrize(
    ("name", "slug"),
    [
        ("../../x/y b", "x-yb"),
        ("-rf *", "rf"),
        ("=1+1 b", "1-1b"),
        ("50%_{a} 'b'", "50-a-b"),
        ("Barnard's b", "barnard-sb"),
    ],
)
def test_name_is_safe_in_path_and_spreadsheet(tmp_path, name, slug):
    assert slugify(name) == slug
    write_rows([{"pl_name": name, "depth": -1.5}], tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text().splitlines()[1][0] not in "=+-@"
    assert read_rows(tmp_path / "out.csv", ["pl_name"], ["depth"])[0].cells == {"pl_name": name, "depth": -1.5}


def test_written_rows_read_back_with_types(tmp_path):
    rows = [{"pl_name": "007", "note": "=1+1", "depth": -1.5}, {"pl_name": "NA", "note": "n/a", "depth": None}]
    write_rows(rows, tmp_path / "out.csv")
    assert read_typed_rows(tmp_path / "out.csv") == rows
    assert read_data_frame(tmp_path / "out.csv").fillna(0).to_dict("records") == [rows[0], rows[1] | {"depth": 0}]
    write_rows([], tmp_path / "out.csv", columns=["pl_name", "depth"])
    assert (tmp_path / "out.csv").read_text() == "pl_name,depth\n"
