import pytest

from wordheft.export import result_files


@pytest.mark.parametrize("format", ["csv", "json", "table"])
def test_a_table_that_is_written_bit_by_bit_is_whole(cli, monkeypatch, format):
    line = f"keywords sample_corpus/council --top 3 --format {format}"
    status, whole, _ = cli(line)
    monkeypatch.setattr(result_files, "ROWS_AT_ONCE", 5)
    in_parts = cli(line)[1]
    assert status == 0 and len(whole) > 1000
    if format == "table":
        in_parts, whole = ([row.split() for row in text.splitlines()] for text in (in_parts, whole))
    assert in_parts == whole
