"""Files that were once misread, refused without need, or too much for the memory."""

import datetime
import io
import subprocess
import sys
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline

from teachboost import LSBoost
from teachboost.datasets import read_table
from teachboost.datasets.preparation import make_encoder, tidy
from tests.datasets.test_tables import as_workbook, column, read  # noqa: F401

# ruff: noqa: F811
SHOPS = "a,2,10\nb,3,30\nc,4,20\nd,6,70\ne,5,20\n"


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (SHOPS + "Total,20,150\nSource: our own survey,,\n", "Row 7.*totals"),
        (SHOPS + "Total,20,150\nSource: our own survey\n", "Row 8.*a note"),
        (SHOPS + "Total,20,150\nMean,4,30\n", "Row 7.*totals"),
        (SHOPS + "Mean,4,30\n", "Row 7.*means"),
        ("Total,20,150\n" + SHOPS, "Row 2.*totals"),
        (",20,150\n" + SHOPS, "Row 2.*totals"),
        (SHOPS + "Subtotal,20,150\n" + SHOPS + "Subtotal,20,150\n", "Row 7.*totals"),
    ],
)
def test_a_row_of_totals_is_never_learnt(read, rows, words):
    with pytest.raises(ValueError, match=words):
        read("shop,x,price\n" + rows)


@pytest.mark.parametrize(
    "rows",
    [
        "poor,1,10\ngood,3,30\naverage,2,20\n",
        "poor,1,10\ngood,3,30\n" * 5 + "average,2,20\n",
        SHOPS + "Total,3,40\n",  # the oil company
    ],
)
def test_a_label_that_only_sounds_like_one_is_data(read, rows):
    assert len(read("shop,x,price\n" + rows)[1]) == rows.count("\n")


@pytest.mark.parametrize("encoded", [False, True])
def test_codes_read_as_numbers_are_the_labels_of_training(read, encoded):
    X, y = read("zip,price\n" + "02134,1\n10001,5\n94105,9\n" * 3)
    model = make_pipeline(*[make_encoder()] * encoded, LSBoost()).fit(X, y)
    new, no_target = read("zip\n10001\n94105\n", target=None)
    assert (new["zip"].dtype, no_target) == (float, None)
    assert model.predict(new).tolist() == model.predict(X[1:3]).tolist()
    assert model.predict(new) == pytest.approx([5, 9], abs=0.1)


@pytest.mark.parametrize("separator", [",", ";", " ", "   "])
def test_a_file_with_no_header(read, separator):
    content = " 1.5,a,2\n3.5,b,4 \n".replace(",", separator)
    with pytest.raises(ValueError, match="header_row=None"):
        read(content)
    X, y = read(content, target="column 3", header_row=None)
    assert X.to_dict("list") == {"column 1": [1.5, 3.5], "column 2": ["a", "b"]}
    assert y.tolist() == [2, 4]


def test_spaces_within_cells_do_not_part_them(read):
    X, _ = read("My sales\nhome town,price\nNew York,5\nSan José,6\n")
    assert X["home town"].tolist() == ["New York", "San José"]


@pytest.mark.parametrize(
    "content", ['x,pair,price\n1.234,"1,2",5\n', "x;share;price\n17.889;1.6;5\n"]
)
def test_another_columns_mark_cannot_make_a_number_wrong(read, content):
    with pytest.raises(ValueError, match='"x".*decimal or a thousands'):
        read(content)


JAN_31 = datetime.datetime(2024, 1, 31)


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["31-Jan-24", "1-Feb-24"], JAN_31),
        (["1/31/24 14:30", "2/1/24 9:00"], JAN_31.replace(hour=14, minute=30)),
        (["1/31/24 2:30 PM", "2/1/24"], JAN_31.replace(hour=14, minute=30)),
        (["31 May 2024", "1 Jun 2024", "2 September 2024"], JAN_31.replace(month=5)),
        (["31.01.24", "01.02.24"], JAN_31),
        (["Jan 31, 2024", "?"], JAN_31),
        (["2024-01-31T01:00+01:00", "2024-02-01"], JAN_31),
    ],
)
def test_more_ways_to_write_a_date(read, cells, first):
    assert read(column(cells))[0]["x"][0] == first


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["24/01/15", "24/02/16"], "day or month"),
        (["01/02/2024", "03/04/2024"], "day or month"),
        (["09.00.00", "10.00.00"], "not all"),
        (["2024-01-31", "2024-02-31"], "not all"),
        (["2024-01-31", "2024-02-01", "soon"], "not all"),
    ],
)
def test_doubtful_dates_block_nothing_and_are_not_learnt(read, cells, words):
    X, _ = read(column(cells))
    assert X["x"].tolist() == cells
    assert words in X.attrs["notes"][0]
    y = pd.Series(range(len(cells)))
    assert 'Left out "x": it holds dates.' in tidy(X.assign(z=y), y).notes


@pytest.mark.parametrize(
    "cells",
    [
        ["36 months", "60 months"] * 2,
        ["0", "1", "2", "3+"] * 2,
        ["3G", "4G", "5G"] * 2,
        ["2:30 PM", "9:00 AM"],
        [f"PAL{n}" for n in range(30)],
        ["AA", "Aa", "aa"],
    ],
)
def test_labels_with_numbers_in_them(read, cells):
    assert read(column(cells))[0]["x"].tolist() == cells


@pytest.mark.parametrize("forms", [["USD {}"], ["1.{}K"], ["{} kg", "{}00 g"]])
def test_many_numbers_with_units_are_named(read, forms):
    cells = [form.format(n) for n in range(1, 20) for form in forms] * 3
    with pytest.raises(ValueError, match=f'"{cells[0]}" in row 2.*plain numbers'):
        read(column(cells))


def test_letter_case_makes_no_new_label(read):
    X, _ = read(column(["Yes", "yes", "yes", "No", "no", "No"]))
    assert X["x"].tolist() == ["yes"] * 3 + ["No"] * 3
    assert "letter case" in X.attrs["notes"][0]
    model = LSBoost().fit(X, [1] * 3 + [0] * 3)
    assert model.predict(pd.DataFrame({"x": ["YES", "no"]})).round(3).tolist() == [1, 0]


def test_other_marks_for_a_gap(read):
    assert read(column(["1", ":", "3"]))[0]["x"].isna().tolist() == [False, True, False]
    random = np.random.default_rng(0)
    clean = pd.DataFrame(
        random.uniform(0, 40, (200, 3)).round(1), columns=["a", "b", "price"]
    )
    is_gap = random.random((200, 3)) < [0.1, 0.1, 0]
    content = clean.mask(is_gap, -200).to_csv(index=False)
    assert read(content)[0].attrs["notes"] == [
        '-200 stands apart in "a", "b". If it means a gap, pass gaps=[-200].'
    ]
    X, _ = read(content, gaps=[-200])
    pd.testing.assert_frame_equal(X, clean.mask(is_gap)[["a", "b"]])
    assert X.attrs["notes"] == []
    assert read(column(["1", "unknown"]), gaps="unknown")[0]["x"].dtype == float


@pytest.mark.parametrize(
    "rows", ['a\t1\n"\t2\n"\t3\nb\t4\n', '1\ta\n2\t"\n3\t"\n4\tb\n']
)
def test_ditto_marks_lose_no_row(read, rows):
    with pytest.raises(ValueError, match="Row 3.*ditto"):
        read("x\tprice\n" + rows)
    assert len(read('x\tprice\n"two\nlines"\t1\nb\t2\n')[1]) == 2


@pytest.mark.parametrize(("encoding", "name"), [("cp1251", "Цена"), ("cp949", "가격")])
def test_another_encoding_is_named_and_can_be_given(read, encoding, name):
    content = f"x,{name}\n{name},2\n".encode(encoding)
    with pytest.raises(ValueError, match="no column.*Read as windows-1252.*encoding="):
        read(content, target=name)
    assert read(content, target=name, encoding=encoding)[0]["x"].tolist() == [name]
    for wrong in ("utf-8", "klingon"):
        with pytest.raises(ValueError, match=f"encoding='{wrong}'"):
            read(content, target=name, encoding=wrong)


def test_identifiers_by_other_names():
    random = np.random.default_rng(0)
    shuffled, with_a_skip = random.permutation(60) * 7, np.delete(np.arange(61), 30)
    names = "SampleNumber", "userid", "CUSTOMERID", "row.names", "No."
    kept = dict.fromkeys(("paid", "lipid", "Acid", "humid", "bid"), shuffled)
    X = pd.DataFrame(dict.fromkeys(names, shuffled) | kept)
    X = X.assign(case=with_a_skip, NO=random.integers(0, 90, 60))
    assert list(tidy(X, pd.Series(random.random(60))).X) == [*kept, "NO"]


@pytest.mark.parametrize(
    "cells",
    [
        pd.array([True, False, True]),
        np.array([True, False, True]),
        pd.array([1, None, 3], "Int64"),
        pd.array([1.5, None, 3], "Float64"),
        pd.array(["a", None, "b"], "string"),
        pd.Categorical([1, 2, None]),
        pd.date_range("2024-01-01", periods=3),
    ],
    ids=lambda cells: str(cells.dtype),
)
def test_the_encoder_takes_any_lone_column(cells):
    encoded = make_encoder().fit_transform(pd.DataFrame({"x": cells}))
    assert np.isfinite(encoded).all()
    assert (encoded[0] != encoded[1]).any()


def test_a_workbook_damaged_anywhere_is_named_or_read_whole(read):
    whole = as_workbook([["x", "price"], *([n, n * n % 7] for n in range(300))])
    n_named = 0
    for start in range(100, len(whole) - 64, 101):
        try:
            X, _ = read(whole[:start] + bytes(64) + whole[start + 64 :])
            assert X["x"].tolist() == list(range(300))
        except ValueError as error:
            assert "damaged" in str(error)
            n_named += 1
    assert n_named > 20


def with_a_stray_space(kind):
    file = io.BytesIO()
    if kind == "xlsx":
        book = openpyxl.Workbook()
        for row in ["x", "price"], [1, 2], [3, 4]:
            book.active.append(row)
        book.active["AT1048576"] = " "
        book.save(file)
        return file.getvalue()
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    row, empty = "<table:table-row>{}</table:table-row>", "<table:table-cell {}/>"
    rows = [
        row.format("".join(map(cell.format, r))) for r in (["x", "price"], "12", "34")
    ]
    blank = row.format(empty.format('table:number-columns-repeated="46"'))
    rows.append(blank.replace("row>", 'row table:number-rows-repeated="1048572">', 1))
    last = empty.format('table:number-columns-repeated="45"')
    rows.append(row.format(last + cell.format(" ") * (kind == "ods")))
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml", f'<table:table table:name="a">{"".join(rows)}</table:table>'
        )
    return file.getvalue()


UNDER_A_CAP = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9,) * 2)
from teachboost.datasets import read_table
try:
    print(read_table(sys.argv[1], "price")[0].shape)
except ValueError as error:
    print(error)
"""


def under_a_cap(path):
    if sys.platform != "linux":
        pytest.skip("the cap on memory is Linux's")
    return subprocess.check_output([sys.executable, "-c", UNDER_A_CAP, path], text=True)


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("xlsx", "row 1,048,576 and column 46"),
        ("ods", "row 1,048,576 and column 46"),
        ("ods, with only empty cells", "(2, 1)"),
    ],
)
def test_a_stray_cell_far_away_does_not_fill_the_memory(tmp_path, kind, words):
    (path := tmp_path / "book").write_bytes(with_a_stray_space(kind))
    assert words in under_a_cap(path)


def test_a_48_mb_file_fits_in_2_gb(tmp_path):
    rows = np.random.default_rng(0).normal(size=(505_000, 10))
    np.savetxt(
        path := tmp_path / "large.csv",
        rows,
        "%.6f",
        ",",
        header="a,b,c,d,e,f,g,h,i,price",
        comments="",
    )
    assert path.stat().st_size > 47_000_000
    assert under_a_cap(path) == "(505000, 9)\n"


def test_a_table_of_too_many_cells_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("teachboost.datasets.cells.MAX_CELLS", 10)
    (path := tmp_path / "a.csv").write_text("x,price\n" + "1,2\n" * 6)
    with pytest.raises(ValueError, match="over 10 cells"):
        read_table(path, "price")
