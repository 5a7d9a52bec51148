from tests.support.playing import replay_equals_what_is_stored  # noqa: F401
