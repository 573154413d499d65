from xdemineur_py.ui.text.columns import Column, Table

COLUMNS = Column("時間", 2), Column("Name", left=True), Column("Rank")


def test_columns_line_up_by_cells_and_not_by_characters():
    table = Table(COLUMNS)
    assert table.heading == "時間  Name  Rank"
    assert table.line(7, "李", 1) == "   7  李       1"
    assert table.line(7, "Al", 1) == "   7  Al       1"


def test_a_table_closes_up_and_then_drops_columns_to_fit():
    assert Table(COLUMNS, 14).heading == "時間 Name Rank"
    assert Table(COLUMNS, 13).heading == "時間 Name"
    assert Table(COLUMNS, 13).line(7, "A very long name", 1) == "   7 A very l"
