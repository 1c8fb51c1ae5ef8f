"""Opening a channel to a server, with or without TLS."""

import ipaddress
import socket
import ssl
from hashlib import sha256
from typing import Any

import grpc

from kifu.addresses import SYSTEM_ROOTS, Address
from kifu.errors import Refused, Unavailable

_OPTIONS: tuple[tuple[str, Any], ...] = (
    ("grpc.max_receive_message_length", 64 << 20),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    ("grpc.keepalive_time_ms", 20_000),
    ("grpc.keepalive_timeout_ms", 10_000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.use_local_subchannel_pool", 1),
)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def open_channel(api: Any, address: Address) -> Any:
    """A channel of `grpc` or of `grpc.aio`. With a pinned certificate, this fetches it."""
    options = list(_OPTIONS)
    if is_loopback(address.host):
        options.append(("grpc.enable_http_proxy", 0))
    if not address.cert:
        return api.insecure_channel(address.target, options)
    if address.cert == SYSTEM_ROOTS:
        return api.secure_channel(address.target, grpc.ssl_channel_credentials(), options)
    certificate = _pinned_certificate(address)
    # The pin says who the server is, so whatever name its certificate bears will do.
    options.append(("grpc.ssl_target_name_override", _name_in(certificate)))
    return api.secure_channel(address.target, grpc.ssl_channel_credentials(certificate), options)


def _pinned_certificate(address: Address) -> bytes:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.set_alpn_protocols(["h2"])
    try:
        with (
            socket.create_connection((address.host, address.port), timeout=5) as plain,
            context.wrap_socket(plain, server_hostname=address.host) as secured,
        ):
            shown = secured.getpeercert(binary_form=True) or b""
    except OSError as error:
        message = f"No kifu server answers with TLS at {address.target}: {error.strerror or error}."
        raise Unavailable(message, "UNREACHABLE", code="UNAVAILABLE") from None
    if sha256(shown).hexdigest() != address.cert:
        message = f"The server at {address.target} does not have the certificate that was pinned."
        raise Refused(message, "WRONG_SERVER")
    return ssl.DER_cert_to_PEM_cert(shown).encode()


def _name_in(certificate: bytes) -> str:
    from cryptography import x509

    parsed = x509.load_pem_x509_certificate(certificate)
    try:
        names = parsed.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except x509.ExtensionNotFound:
        return str(parsed.subject.get_attributes_for_oid(x509.NameOID.COMMON_NAME)[0].value)
    known = [*names.get_values_for_type(x509.DNSName), *names.get_values_for_type(x509.IPAddress)]
    return str(known[0]).replace("*", "any")
