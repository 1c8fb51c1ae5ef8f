"""A server's certificate: fetching it, whether gRPC can use it, and why a handshake failed."""

from __future__ import annotations

import re
import socket
import ssl
from datetime import UTC, datetime
from hashlib import sha256
from typing import TYPE_CHECKING, Any

import grpc

from kifu.addresses import SYSTEM_ROOTS, Address
from kifu.errors import KifuError, Refused, Unavailable

if TYPE_CHECKING:
    from cryptography import x509

_CONNECT_SECONDS = 5.0
_DIAGNOSIS_SECONDS = 2.0
_CURVES = ("secp256r1", "secp384r1")  # that gRPC's client offers


def pinned_certificate(address: Address) -> tuple[bytes, str]:
    """The server's certificate in PEM, if it is the pinned one, and a name that it bears."""
    try:
        shown, _ = _fetch(address, _CONNECT_SECONDS)
    except OSError as error:
        raise _no_handshake(address, error) from None
    if error_found := _certificate_error(address, shown):
        raise error_found
    return _pem(shown), name_in(_parsed(shown))


def diagnose(address: Address) -> KifuError | None:
    """What TLS has to do with a call that got no answer, if anything. It connects again to see."""
    try:
        shown, peer = _fetch(address, _DIAGNOSIS_SECONDS)
    except OSError as error:
        return _no_handshake(address, error) if address.cert else None
    if not address.cert:
        return _unreachable(
            f"The server at {address.target} uses TLS, and this address does not. Use an"
            " invitation, or the pinned address that the server printed, with its ?cert=."
        )
    if error_found := _certificate_error(address, shown):
        return error_found
    is_pinned = address.cert != SYSTEM_ROOTS
    name = name_in(_parsed(shown)) if is_pinned else address.host
    if cause := _cause_in(_try_grpc(peer, name, _pem(shown) if is_pinned else None), name):
        return _unreachable(f"TLS with the server at {address.target} failed: {cause}.")
    return None


def _try_grpc(peer: Address, name: str, roots: bytes | None) -> str:
    """gRPC's account of a call. Of a name's several addresses, it would tell of the last alone."""
    options = [("grpc.ssl_target_name_override", name), ("grpc.enable_http_proxy", 0)]
    with grpc.secure_channel(peer.target, grpc.ssl_channel_credentials(roots), options) as channel:
        check: Any = channel.unary_unary("/grpc.health.v1.Health/Check")
        try:
            check(b"", timeout=_DIAGNOSIS_SECONDS)
        except grpc.RpcError as error:
            return error.details() or ""
    return ""


def _cause_in(details: str, host: str) -> str:
    """The cause in gRPC's account of a failed handshake. For any other failure, nothing."""
    if "hostname verification" in details.lower() or "not in peer certificate" in details:
        return f"its certificate is not for the name {host!r}"
    if "ALPN" in details or "NO_APPLICATION_PROTOCOL" in details:
        return "it does not offer HTTP/2"
    if found := re.search(r"CERTIFICATE_VERIFY_FAILED:? *([\w -]*)", details):
        return f"its certificate is not trusted ({found[1].strip() or 'it does not verify'})"
    if found := re.search(r"OPENSSL_internal:(\w+)", details):
        return found[1].replace("_", " ").lower()
    return "the handshake was broken off" if "handshake failed" in details.lower() else ""


def problem_with(certificate: x509.Certificate) -> str:
    """Why a client cannot use a certificate, in words that follow "it". Nothing if it can."""
    from cryptography.hazmat.primitives.asymmetric import ec, rsa

    now, key = datetime.now(UTC), certificate.public_key()
    if now > certificate.not_valid_after_utc:
        return f"expired on {certificate.not_valid_after_utc:%Y-%m-%d %H:%M} UTC"
    if now < certificate.not_valid_before_utc:
        return f"is not valid until {certificate.not_valid_before_utc:%Y-%m-%d %H:%M} UTC"
    kind = type(key).__name__.removesuffix("PublicKey")
    if isinstance(key, ec.EllipticCurvePublicKey):
        kind = key.curve.name
    if not isinstance(key, rsa.RSAPublicKey) and kind not in _CURVES:
        return f"has a key of the kind {kind}, and gRPC takes only RSA, P-256 and P-384"
    return "" if name_in(certificate) else "bears no host name or IP address"


def name_in(certificate: x509.Certificate) -> str:
    """A host that the certificate is good for, or nothing."""
    from cryptography import x509

    known: list[object]
    try:
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except x509.ExtensionNotFound:
        common = certificate.subject.get_attributes_for_oid(x509.NameOID.COMMON_NAME)
        known = [each.value for each in common]
    else:
        known = [*names.get_values_for_type(x509.DNSName)]
        known += names.get_values_for_type(x509.IPAddress)
    return str(known[0]).replace("*", "any") if known else ""


def _fetch(address: Address, seconds: float) -> tuple[bytes, Address]:
    """The certificate that a server shows, and the IP address at which it answered."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.set_alpn_protocols(["h2"])
    with (
        socket.create_connection((address.host, address.port), timeout=seconds) as plain,
        context.wrap_socket(plain, server_hostname=address.host) as secured,
    ):
        return secured.getpeercert(binary_form=True) or b"", Address(*secured.getpeername()[:2])


def _pem(shown: bytes) -> bytes:
    return ssl.DER_cert_to_PEM_cert(shown).encode()


def _parsed(shown: bytes) -> x509.Certificate:
    from cryptography import x509

    return x509.load_der_x509_certificate(shown)


def _certificate_error(address: Address, shown: bytes) -> KifuError | None:
    from cryptography.exceptions import UnsupportedAlgorithm

    if address.cert not in (SYSTEM_ROOTS, sha256(shown).hexdigest()):
        message = f"The server at {address.target} does not have the certificate that was pinned."
        return Refused(message, "WRONG_SERVER")
    try:
        problem = problem_with(_parsed(shown))
    except (ValueError, UnsupportedAlgorithm):
        problem = "cannot be read"
    if not problem:
        return None
    return _unreachable(f"The certificate of the server at {address.target} {problem}.")


def _no_handshake(address: Address, error: OSError) -> KifuError:
    if not isinstance(error, ssl.SSLError):
        cause = error.strerror or error
        return _unreachable(f"No kifu server answers with TLS at {address.target}: {cause}.")
    if error.reason in ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE"):
        return _unreachable(
            f"The server at {address.target} does not use TLS, which this address asks for."
        )
    cause = (error.reason or "the handshake was broken off").replace("_", " ").lower()
    return _unreachable(f"TLS with the server at {address.target} failed: {cause}.")


def _unreachable(message: str) -> Unavailable:
    return Unavailable(message, "UNREACHABLE", code="UNAVAILABLE")
