import re

import pytest


@pytest.fixture
def emailed_link(mailoutbox):
    return lambda: re.search(r"https?://[^/\s]+(/\S+)", mailoutbox[-1].body)[1]
