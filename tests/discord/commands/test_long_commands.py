from contextlib import ExitStack

from campaigns.services.jobs import effort, spare_threads
from tests.support.table import act, pains


def test_long_undos_take_only_the_spare_threads(gm, gwen, ada, monkeypatch):
    act(gm, "wound", who=ada, kind="closed", pain=2)
    monkeypatch.setattr(effort, "IMMEDIATE", 10)
    with ExitStack() as taken:
        for _ in range(spare_threads.SPARE_THREADS):
            taken.enter_context(spare_threads.spare_thread())
        assert "Other long work is under way" in gwen.send("undo")
        assert "Ada" in gwen.send("party")
    assert "Undone: " in gwen.press(gwen.send("undo"), "Undo it")
    assert pains(gm, ada) == []
