"""Opening a channel to a server, with or without TLS."""

import ipaddress
from typing import Any

import grpc

from kifu.addresses import SYSTEM_ROOTS, Address
from kifu.client.tls import pinned_certificate

PING_MS, PING_TIMEOUT_MS = 20_000, 10_000
_OPTIONS: tuple[tuple[str, Any], ...] = (
    ("grpc.max_receive_message_length", 64 << 20),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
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
    options = [
        *_OPTIONS,
        ("grpc.keepalive_time_ms", PING_MS),
        ("grpc.keepalive_timeout_ms", PING_TIMEOUT_MS),
        ("grpc.http2.ping_timeout_ms", PING_TIMEOUT_MS),  # without it, the wait is a minute
    ]
    if is_loopback(address.host):
        options.append(("grpc.enable_http_proxy", 0))
    if not address.cert:
        return api.insecure_channel(address.target, options)
    if address.cert == SYSTEM_ROOTS:
        return api.secure_channel(address.target, grpc.ssl_channel_credentials(), options)
    certificate, name = pinned_certificate(address)
    # The pin says who the server is, so whatever name its certificate bears will do.
    options.append(("grpc.ssl_target_name_override", name))
    return api.secure_channel(address.target, grpc.ssl_channel_credentials(certificate), options)
