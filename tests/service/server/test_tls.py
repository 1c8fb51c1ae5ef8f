"""TLS, pins, and serving beyond loopback."""

import datetime
from dataclasses import replace

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

from kifu import Client, KifuError, Unavailable
from kifu.addresses import Address, Invitation
from kifu.v1 import deals_pb2
from tests.support import command
from tests.support.programs import needs
from tests.support.proxies import nginx, shipped_configuration
from tests.support.serving import client_of, kifu, play_on, running, seated

PEM = serialization.Encoding.PEM
OPERATOR = "the-operators-own-token"


def issue(name, issuer=None, *, authority=False, key=None, days=(-1, 1), extension=None):
    """A key and its certificate, signed by another such pair or by itself."""
    key, now = key or ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    kind = x509.NameOID.COMMON_NAME if name else x509.NameOID.ORGANIZATION_NAME
    subject = x509.Name([x509.NameAttribute(kind, name or "Club")])
    signer, issued_by = (issuer[0], issuer[1].subject) if issuer else (key, subject)
    valid = [now + datetime.timedelta(days=each) for each in days]
    builder = x509.CertificateBuilder(issued_by, subject, key.public_key(), 1, *valid)
    builder = builder.add_extension(x509.BasicConstraints(authority, None), critical=True)
    for each in (name and x509.SubjectAlternativeName([x509.DNSName(name)]), extension):
        builder = builder.add_extension(each, critical=False) if each else builder
    digest = None if isinstance(signer, ed25519.Ed25519PrivateKey) else hashes.SHA256()
    return key, builder.sign(signer, digest)


def files(folder, key, *chain):
    form, plain = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    (folder / "key.pem").write_bytes(key.private_bytes(PEM, form, plain))
    (folder / "chain.pem").write_bytes(b"".join(each.public_bytes(PEM) for each in chain))
    return {"certificate": folder / "chain.pem", "certificate_key": folder / "key.pem"}


def join_with_one_paste(server):
    with client_of(server) as host:
        invitation = host.create_table("bluff", bots=["smart"]).invitations[0]
    assert Invitation.parse(invitation).server.cert == server.address.cert != ""
    with Client(invitation, home=None) as friend:
        seat = friend.join(invitation, "Friend")
        seat.show_share()
        play_on([seat])
        assert seat.view().table.result.winners


def test_the_servers_own_certificate_is_made_once_and_pinned(database):
    with running(database, tls=True) as first:
        join_with_one_paste(first)
    with running(database, tls=True) as second:
        assert second.address.cert == first.address.cert


@pytest.mark.parametrize("kind", ["self-signed", "issued", "wildcard"])
def test_an_operators_certificate_is_pinned_whatever_name_it_bears(tmp_path, kind):
    middle = issue("middle", issue("root", authority=True), authority=True)
    name = "*.example.org" if kind == "wildcard" else "games.example.org"
    key, *chain = issue(name) if kind == "self-signed" else (*issue(name, middle), middle[1])
    with running(tmp_path / "games.db", **files(tmp_path, key, *chain)) as server:
        assert server.address.cert == chain[0].fingerprint(hashes.SHA256()).hex()
        join_with_one_paste(server)


def test_a_certificate_is_checked_against_the_systems_authorities(tmp_path, monkeypatch):
    root = issue("root", authority=True)
    (tmp_path / "roots.pem").write_bytes(root[1].public_bytes(PEM))
    settings = files(tmp_path, *issue("localhost", root))
    with running(
        tmp_path / "games.db", advertise="kifu://games.example.org:443?cert=system", **settings
    ) as server:
        assert server.address == Address("games.example.org", 443, server.local.key, "system")
        address = Address("localhost", server.local.port, cert="system")
        assert (
            "certificate is not trusted" in kifu("games", "--server", address, check=False).stderr
        )
        monkeypatch.setenv("GRPC_DEFAULT_SSL_ROOTS_FILE_PATH", str(tmp_path / "roots.pem"))
        kifu("games", "--server", address)
        misnamed = kifu("games", "--server", replace(address, host="127.0.0.1"), check=False)
        assert "not for the name '127.0.0.1'" in misnamed.stderr


def test_a_wrong_pin_is_refused(tmp_path):
    with running(tmp_path / "games.db", tls=True) as server, client_of(server) as client:
        invitation = client.create_table("bluff").invitations[0]
        for pin, words in (("cert", "certificate that was pinned"), ("key", "server's key")):
            address = str(replace(server.local, **{pin: "0" * 64}))
            with Client(address, home=None) as fooled, pytest.raises(KifuError, match=words) as no:
                fooled.join(invitation, "Ann")
            assert no.value.reason == "WRONG_SERVER"
        with (
            Client(server.local.target, home=None, patience=0) as plain,
            pytest.raises(Unavailable, match="uses TLS, and this address does not"),
        ):
            plain.server()


UNUSABLE = {
    "expired on": {"days": (-9, -1)},
    "is not valid until": {"days": (1, 9)},
    "Ed25519": {"key": ed25519.Ed25519PrivateKey.generate()},
    "secp521r1": {"key": ec.generate_private_key(ec.SECP521R1())},
    "bears no host name": {"name": ""},
    "not for the name": {"name": "Games: club"},
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_a_certificate_that_clients_cannot_use_is_refused_at_both_ends(server, tmp_path, cause):
    key, certificate = issue(**{"name": "localhost"} | UNUSABLE[cause])
    settings = files(tmp_path, key, certificate)
    with (
        pytest.raises(KifuError, match=f"Clients cannot use .*{cause}"),
        running(tmp_path / "games.db", **settings),
    ):
        pass
    needs("nginx")  # which serves any certificate
    with nginx(shipped_configuration([server.local], [*settings.values()])) as proxy:
        address = replace(proxy, cert=certificate.fingerprint(hashes.SHA256()).hex())
        with (
            Client(str(address), home=None, patience=0) as client,
            pytest.raises(Unavailable, match=cause),
        ):
            client.server()


def test_a_certificate_whose_key_may_not_sign(tmp_path):
    only_certificates = x509.KeyUsage(*[False] * 5, True, *[False] * 3)
    settings = files(tmp_path, *issue("localhost", extension=only_certificates))
    with pytest.raises(KifuError, match="key usage"), running(tmp_path / "games.db", **settings):
        pass


@pytest.mark.parametrize("kind", ["RSA", "P-384"])
def test_the_other_keys_that_clients_can_use(tmp_path, kind):
    is_rsa = kind == "RSA"
    key = (
        rsa.generate_private_key(65537, 2048) if is_rsa else ec.generate_private_key(ec.SECP384R1())
    )
    settings = files(tmp_path, *issue("localhost", key=key))
    with running(tmp_path / "games.db", **settings) as server, client_of(server) as client:
        assert client.server().keys


@pytest.mark.parametrize("cert", ["system", "0" * 64])
def test_an_address_with_tls_for_a_server_without(server, cert):
    with (
        Client(str(replace(server.local, cert=cert)), home=None, patience=0) as client,
        pytest.raises(Unavailable, match="does not use TLS"),
    ):
        client.server()


def test_a_key_that_is_not_the_certificates(tmp_path):
    settings = files(tmp_path, issue("one")[0], issue("other")[1])
    with (
        pytest.raises(KifuError, match="not a PEM certificate and its"),
        running(tmp_path / "games.db", **settings),
    ):
        pass


@pytest.mark.parametrize("flags", [(), ("--tls",), ("--operator-token", OPERATOR)])
def test_serving_beyond_loopback_needs_both_tls_and_a_token(tmp_path, flags):
    done = command.kifu("serve", "--listen", "0.0.0.0:0", "--db", tmp_path / "games.db", *flags)
    assert done.code == 2 and "needs --tls and --operator-token" in done.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("guard", [{"insecure": True}, {"tls": True, "operator_token": OPERATOR}])
def test_beyond_loopback_a_stranger_is_not_the_operator(tmp_path, guard):
    settings = {"listen": "0.0.0.0:0", "advertise": "games.example.org:5438"} | guard
    with (
        running(tmp_path / "games.db", **settings) as server,
        client_of(server, operator_token=OPERATOR) as host,
        client_of(server) as stranger,
    ):
        made, (red, blue) = seated(host)
        assert made.invitations[0].startswith("kifu://games.example.org:5438/")
        blue.act(deals_pb2.Accept(deal=red.propose("blue bids low").step))
        play_on([red, blue])
        counted = [row.kept + row.broken + row.excused for row in stranger.standings()]
        assert counted == [0, 0]
