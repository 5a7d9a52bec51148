import pytest

from tests.support.install import Install


@pytest.fixture
def new_install(request, tmp_path):
    """Makes one of three: "default", or separate processes on "sqlite" or "postgres"."""

    def make(sort, meddling=""):
        env = {"DJANGO_SETTINGS_MODULE": "tests.faults.settings", "MEDDLING": meddling}
        env["WOUNDCLOCK_API_RATE"] = "1000000"
        if sort != "default":
            env["REDIS_URL"] = request.getfixturevalue("redis").url
        if sort == "postgres":
            env["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        install = Install(tmp_path / sort, **env)
        request.node.addfinalizer(install.close)  # so that it ends before its servers do
        return install

    return make
