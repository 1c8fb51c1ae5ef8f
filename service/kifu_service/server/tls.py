"""The certificate that a server shows: the operator's, or one made on first start."""

import asyncio
import datetime
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.types import PrivateKeyTypes

from kifu.addresses import Address
from kifu.client.tls import diagnose, problem_with
from kifu.errors import KifuError
from kifu_service.storage import Database

_NAME = "kifu"
_LIFE = datetime.timedelta(days=100 * 365)  # clients pin it, so an expiry would only lock them out
_PEM = serialization.Encoding.PEM


class Identity(NamedTuple):
    """A certificate chain with its private key, and the pin that clients check."""

    key: bytes
    chain: bytes
    pin: str  # the SHA-256 of the first certificate


def own_identity(database: Database) -> Identity:
    """The certificate that is kept in the database, so that all its servers match one pin."""
    kept = database.setting("tls") or database.setting("tls", _self_signed())
    assert kept is not None
    try:
        return _identity(kept, kept)
    except (ValueError, TypeError):
        message = f"The TLS certificate in {database.name} is damaged. Restore it from a backup."
        raise KifuError(message, "INVALID") from None


def operator_identity(certificate: Path, key: Path) -> Identity:
    try:
        identity = _identity(key.read_bytes(), certificate.read_bytes())
        problem = problem_with(x509.load_pem_x509_certificate(identity.chain))
    except (ValueError, TypeError, UnsupportedAlgorithm):
        message = f"{certificate} and {key} are not a PEM certificate and its unencrypted key."
        raise KifuError(message, "INVALID") from None
    if problem:
        raise KifuError(f"Clients cannot use {certificate}: it {problem}.", "INVALID")
    return identity


async def prove_usable(certificate: Path, local: Address) -> None:
    """Call this server as a client would, which finds what no look at its certificate does."""
    if error := await asyncio.to_thread(diagnose, local):
        raise KifuError(f"Clients cannot use {certificate}. {error}", "INVALID")


def _identity(key_pem: bytes, chain_pem: bytes) -> Identity:
    key = serialization.load_pem_private_key(key_pem, None)
    chain = x509.load_pem_x509_certificates(chain_pem)
    if chain[0].public_key() != key.public_key():
        raise ValueError("The key is not the certificate's.")
    pin = sha256(chain[0].public_bytes(serialization.Encoding.DER)).hexdigest()
    return Identity(_private_pem(key), b"".join(each.public_bytes(_PEM) for each in chain), pin)


def _private_pem(key: PrivateKeyTypes) -> bytes:
    return key.private_bytes(_PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())


def _self_signed() -> bytes:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, _NAME)])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - datetime.timedelta(days=1))
        .not_valid_after(now + _LIFE)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(_NAME)]), critical=False)
        .sign(key, hashes.SHA256())
    )
    return _private_pem(key) + certificate.public_bytes(_PEM)
