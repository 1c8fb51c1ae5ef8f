"""TLS, pins, and serving beyond loopback."""

import datetime
from dataclasses import replace

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from kifu import Client, KifuError, Unavailable
from kifu.addresses import Address, Invitation
from kifu.v1 import deals_pb2
from tests.support import command
from tests.support.serving import client_of, kifu, play_on, running, seated

PEM = serialization.Encoding.PEM
OPERATOR = "the-operators-own-token"


def issue(name, issuer=None, *, authority=False):
    """A key and its certificate, signed by another such pair or by itself."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    signer, issued_by = (issuer[0], issuer[1].subject) if issuer else (key, subject)
    day = datetime.timedelta(days=1)
    return key, (
        x509.CertificateBuilder(issued_by, subject, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.BasicConstraints(authority, None), critical=True)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), critical=False)
        .sign(signer, hashes.SHA256())
    )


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
        assert kifu("games", "--server", address, check=False).returncode
        monkeypatch.setenv("GRPC_DEFAULT_SSL_ROOTS_FILE_PATH", str(tmp_path / "roots.pem"))
        kifu("games", "--server", address)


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
            pytest.raises(Unavailable),
        ):
            plain.server()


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
