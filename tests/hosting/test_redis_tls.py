"""The queue and the cache each check a Redis server's certificate."""

import pytest

from tests.support.processes import Process, free_port, program
from tests.support.servers import sign_certificate

TRY_BOTH = """
from django.core.cache import cache
from campaigns.config.celery import app

for attempt in (app.connection_for_write().connect, lambda: cache.get("key")):
    try:
        attempt()
    except Exception as error:
        print("distrusted" if "CERTIFICATE_VERIFY_FAILED" in str(error) else repr(error))
    else:
        print("connected")
"""


class TlsRedis(Process):
    """It has signed its own certificate, for 127.0.0.1."""

    def __init__(self, folder):
        self.port, self.certificate = free_port(), sign_certificate(folder)[0]
        command = [program("redis-server"), "--bind", "127.0.0.1", "--port", 0, "--save", ""]
        command += ["--tls-port", self.port, "--tls-auth-clients", "no"]
        command += ["--tls-cert-file", "cert.pem", "--tls-key-file", "key.pem"]
        super().__init__(command, folder / "redis.log", cwd=folder)

    def is_ready(self):
        return "Ready to accept connections" in self.output


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with TlsRedis(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.mark.parametrize(
    ("host", "options", "outcome"),
    [
        ("127.0.0.1", "", "distrusted"),
        ("127.0.0.1", "?ssl_check_hostname=false", "distrusted"),
        ("127.0.0.1", "?ssl_ca_certs={}", "connected"),
        ("localhost", "?ssl_ca_certs={}", "distrusted"),
        ("127.0.0.1", "?ssl_cert_reqs=none", "connected"),
    ],
)
def test_a_certificate_is_checked_unless_told_otherwise(install, redis, host, options, outcome):
    install.env["REDIS_URL"] = f"rediss://{host}:{redis.port}/0{options.format(redis.certificate)}"
    assert install.python(TRY_BOTH).splitlines() == [outcome, outcome]
