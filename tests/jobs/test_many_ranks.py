"""Far more ranks than cores, or than there is work for, give the same answers."""
import pytest

from programs import PARADICE, VERIFY, run, run_json

pytestmark = pytest.mark.parametrize("ranks", [16, 32])


def test_count_resumes_on_many_ranks(ranks, tmp_path):
    count = [PARADICE, "count", "--max-face", 30, "--checkpoint", tmp_path]
    for _ in range(5):
        run(*count, "--time-limit", 0, status=75)
    assert run_json(*count, ranks=ranks)["count"] == "973059630185670"


def test_proof(ranks):
    assert run_json(VERIFY, "paley", 331, "--players", 6, ranks=ranks)["verdict"] == "holds"
