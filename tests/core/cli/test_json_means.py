import json

from core.cli import main


def test_slope_has_a_median_and_no_mean(tmp_path, capsys):
    path = tmp_path / "counts.csv"
    path.write_text("level,greater,less\n1,2,18\n2,6,14\n3,10,10\n4,14,6\n5,18,2\n", encoding="utf-8")
    assert main(["fit", str(path), "--task", "comparison", "--json"]) == 0
    (condition,) = json.loads(capsys.readouterr().out)["conditions"]
    slope = condition["slope"]
    assert slope["mean"] is None and slope["lower"] < slope["median"] < slope["upper"]
    assert round(condition["mu"]["mean"], 2) == 3  # The counts are symmetric about level 3.
