import datetime
import ipaddress
import os

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from hypothesis import settings

# Set before gRPC loads. Otherwise it restarts its threads in every forked child, where they log errors.
os.environ["GRPC_ENABLE_FORK_SUPPORT"] = "0"
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Cached bytecode speeds up the many subprocesses.

from servers import ALLOWED_ORIGIN, run_server, set_data_directory

from funjai.search import STRONGEST, TEXTBOOK
from funjai.system.memory import raise_gc_threshold

raise_gc_threshold()  # With Numba and JAX loaded, each full collection is slow.
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _isolated_environment(tmp_path_factory):
    """Remove the user's settings from the environment, and use a temporary data directory."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("FUNJAI_", "LC_", "LANGUAGE"))]:
            patch.delenv(name)
        for name in ("NO_COLOR", "FORCE_COLOR"):
            patch.delenv(name, raising=False)
        patch.setenv("COLUMNS", "80")
        patch.setenv("LINES", "24")
        patch.setenv("LANG", "C.UTF-8")
        patch.setenv("no_proxy", "127.0.0.1,localhost")
        set_data_directory(tmp_path_factory.mktemp("data"), patch)
        yield


@pytest.fixture(autouse=True)
def _restore_throughput_estimates(monkeypatch):
    """Undo the test's samples. After those of a fake clock, one slice of a later search would take 20 s."""
    for bot in (STRONGEST, TEXTBOOK):
        monkeypatch.setattr(bot.throughput, "simulations_per_second", bot.throughput.simulations_per_second)


@pytest.fixture
def data_directory(tmp_path, monkeypatch):
    """Return the data directory, not yet created, of the commands that the test runs."""
    set_data_directory(tmp_path, monkeypatch)
    return tmp_path / "funjai"


@pytest.fixture(scope="session")
def server(_isolated_environment):
    """Yield a shared RunningServer with bounds checks, so that an invalid index is an INTERNAL error."""
    options = "--http-port", 0, "--metrics-port", 0, "--allow-origin", ALLOWED_ORIGIN, "--cores", 2
    with run_server(*options, env={"NUMBA_BOUNDSCHECK": "1"}) as running_server:
        yield running_server
        assert "Traceback" not in running_server.log


@pytest.fixture
def client(server):
    """Return the Client of the shared server."""
    return server.client


@pytest.fixture
def certificate(tmp_path):
    """Return the paths of a self-signed PEM certificate for 127.0.0.1 and of its private key."""
    key = ec.generate_private_key(ec.SECP256R1())
    now = datetime.datetime.now(datetime.UTC)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    one_day = datetime.timedelta(1)
    alternative_names = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - one_day, now + one_day)
    pem = serialization.Encoding.PEM
    paths = (tmp_path / "cert.pem", tmp_path / "key.pem")
    paths[0].write_bytes(
        builder.add_extension(alternative_names, False).sign(key, hashes.SHA256()).public_bytes(pem)
    )
    paths[1].write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    return paths
