from fastboard.bench.journal import Journal


def test_the_reader_sees_all_since_it_last_cleared_however_far_the_file_grows(tmp_path):
    (tmp_path / "journal").touch()
    reader, writer = (Journal((tmp_path / "journal").open("r+b", 0)) for _ in range(2))
    for entries in [1, b"x" * 10**6, 2, b"y" * 3 * 10**6], [], [3]:
        reader.clear()
        for entry in entries:
            writer.add(entry)
        assert reader.entries() == entries
    reader.close()
    writer.close()
