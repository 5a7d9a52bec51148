from tests.support.playing import cut, replay_equals_what_is_stored  # noqa: F401
