import pandas as pd
import pytest

BOT = "Welcome newcomer and kindly read the pinned rules before posting"


@pytest.fixture
def posts(tmp_path):
    rows = [*[("cycling", BOT)] * 4, ("cycling", "My chain slips"), ("cycling", "A worn chain")]
    rows += [("garden", "Slugs ate my lettuce"), ("garden", BOT)]
    pd.DataFrame(rows, columns=["group", "text"]).to_csv(tmp_path / "posts.csv", index=False)
    return tmp_path / "posts.csv"


def test_a_contrast_counts_the_copies_and_can_leave_them_out(cli, posts):
    line = "contrast --by group --target cycling --top 1 --format csv"
    noted, mended = cli(line, posts), cli(f"{line} --leave-out copies", posts)
    assert "4 of 8 documents are copies" in noted.err and "--leave-out copies" in noted.err
    assert "cycling,1,chain" in mended.out and "No word listed is beyond chance." in mended.err
    assert mended.err.count("4 of 8 documents are copies") == 1 and "--leave-out" not in mended.err


def test_a_copy_is_tagged_like_its_original(cli, posts, tmp_path):
    cli("tag --leave-out copies --out", tmp_path / "tagged.csv", posts)
    tags = pd.read_csv(tmp_path / "tagged.csv").groupby("text")["keywords"].agg(["count", "nunique"])
    assert tags.loc[BOT].tolist() == [5, 1] and tags["count"].sum() == 8
