import pytest
from saved_results import AWKWARD_NAME

from dayside.report.cells import MINUS, Heading, Section, Table, TextSpan, format_label, format_measurement, format_text
from dayside.report.latex import escape_latex, write_latex


@pytest.mark.parametrize(
    ("interval", "printed"),
    [
        ((0.2612, 0.2501, 0.2749), TextSpan("0.261", sub=f"{MINUS}0.011", sup="+0.014")),
        ((1653.4, 1545.2, 1724.3), TextSpan("1653", sub=f"{MINUS}108", sup="+71")),
        ((-8.234, -11.434, -5.034), TextSpan(f"{MINUS}8.2 ± 3.2")),
        ((-0.00001, -0.00999, 0.00997), TextSpan("0.000 ± 0.010")),
        ((0.5, 0.5, 0.5), TextSpan("0.5 (fixed)")),
    ],
)
def test_a_value_has_the_digits_that_its_errors_warrant(interval, printed):
    assert format_measurement(*interval) == (printed,)


def test_our_labels_have_symbols_and_a_users_text_has_none():
    assert format_label(r"$\Delta\phi_\mathrm{a}$ [deg]") == (
        TextSpan("Δ"),
        TextSpan("φ", True, "a"),
        TextSpan(" [deg]"),
    )
    assert format_text("$x_1$") == (TextSpan("$x_1$"),)


@pytest.mark.parametrize(
    ("raw", "escaped"),
    [
        ("5% a_b & #1 $x$", r"5\% a\_b \& \#1 \$x\$"),
        (r"\input{secret}", r"\textbackslash{}input\{secret\}"),
        ("~^^M", r"\textasciitilde{}\textasciicircum{}\textasciicircum{}M"),
        ("π Men c <b>", r"\ensuremath{\pi} Men c \ensuremath{<}b\ensuremath{>}"),
        ("=A/b Kepler-7---b", "=A/b Kepler-7-{}-{}-b"),
    ],
)
def test_text_stays_text(raw, escaped):
    assert escape_latex(raw) == escaped


def test_the_parts_of_a_table_share_a_number_and_keep_their_columns(tmp_path):
    rows = [
        [format_label("$A_g$"), format_measurement(0.26, 0.25, 0.28)],
        [format_text("[1] b"), format_text(AWKWARD_NAME)],
    ]
    table = Table(format_text("Title."), ["left", "center"], [[Heading(format_text("Both"), 2)]], [Section(rows)])
    write_latex([table, table], tmp_path / "table.tex")
    lines = (tmp_path / "table.tex").read_text(encoding="utf-8").splitlines()
    assert (lines.count(r"\begin{table*}"), lines.count(r"\addtocounter{table}{-1}")) == (2, 1)
    assert r"\multicolumn{2}{c}{Both} \\" in lines
    awkward = lines[lines.index(r"$A_{g}$ & $0.260^{+0.020}_{-0.010}$ \\") + 1]
    assert awkward.startswith("{}[1] b & ")
    assert awkward.replace(r"\&", "").count("&") == 1
