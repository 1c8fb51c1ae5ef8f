"""Which Apprise URLs may be used. A URL holds credentials, so no message here quotes one."""

import logging
import re
from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any, NamedTuple

from kifu_domain.kit import Reason, Refusal, invalid, listed, quoted

# The services whose one host can be told before sending. The last two have a fixed one.
SCHEMES = ("mailto", "mailtos", "json", "jsons", "ntfy", "ntfys", "discord", "tgram")
_FIXED_HOSTS = {"discord": "discord.com", "tgram": "api.telegram.org"}
_NTFY_CLOUD = "ntfy.sh"
# Apprise has others that read a file, fetch a URL or follow a redirect.
_PARAMETERS = (
    *("to", "from", "name", "user", "pass", "smtp", "mode"),
    *("token", "auth", "priority", "thread", "topic", "botname", "silent"),
)
_RULE = re.compile(r"([a-z]+)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/?")
_MAX_URL = 2000


class Place(NamedTuple):
    """A scheme and a host. With no port, that is any of its ports, or a URL's usual one."""

    scheme: str
    host: str
    port: int | None

    def __str__(self) -> str:
        return f"{self.scheme}://{self.host}{f':{self.port}' if self.port else ''}"


class AllowedDestinations:
    """The operator's rules, each like `mailtos://smtp.example.org`. With none, nothing is."""

    def __init__(self, rules: Sequence[str] = ()) -> None:
        self.places = [_place_of_rule(rule) for rule in rules]
        if rules and not find_spec("apprise"):
            raise invalid("Notices need Apprise: pip install 'kifu[notices]'")

    def service_for(self, url: str) -> Any:
        """Apprise's sender for a URL, if that is allowed. Nothing is contacted or looked up."""
        if not self.places:
            message = "This server sends no notices. Its operator allows them with --notify."
            raise Refusal(message, reason=Reason.FORBIDDEN)
        scheme = url.partition("://")[0].lower()
        if all(scheme != place.scheme for place in self.places):
            raise self._refusal("that scheme")
        service = _service(url)
        found = _place_of_service(scheme, service)
        if found not in self.places and found._replace(port=None) not in self.places:
            raise self._refusal("that host")
        return service

    def _refusal(self, what: str) -> Refusal:
        message = (
            f"Notices cannot go to {what}. This server allows {listed(map(str, self.places))}."
        )
        return Refusal(message, reason=Reason.FORBIDDEN)


def _place_of_rule(rule: str) -> Place:
    found = _RULE.fullmatch(rule.strip().lower())
    if not found or found[1] not in SCHEMES:
        raise invalid(
            f"--notify takes SCHEME://HOST or SCHEME://HOST:PORT, with {listed(SCHEMES, 'or')}."
        )
    return Place(found[1], found[2], int(found[3]) if found[3] else None)


def _service(url: str) -> Any:
    import apprise
    from apprise.plugins import url_to_dict

    logging.getLogger("apprise").setLevel(logging.CRITICAL + 1)  # it would log parts of URLs
    unreadable = invalid("That is not a whole Apprise URL for its service.")
    if len(url) > _MAX_URL or not url.isprintable():
        raise unreadable
    try:
        parsed = url_to_dict(url)  # type: ignore[no-untyped-call]
    except (ValueError, TypeError, LookupError):
        parsed = None
    if not parsed:
        raise unreadable
    for name in parsed.get("qsd", ()):
        if name not in _PARAMETERS:
            raise invalid(
                f"A destination cannot have the parameter {quoted(name[:20])}."
                f" It can have {listed(_PARAMETERS)}."
            )
    service = apprise.Apprise.instantiate(url, apprise.AppriseAsset(http_redirects=False))
    if service is None or service.redirects or not len(getattr(service, "targets", [0])):
        raise unreadable
    return service


def _place_of_service(scheme: str, service: Any) -> Place:
    """Where a sender would connect, which is often not the host in its URL."""
    if scheme in _FIXED_HOSTS:
        return Place(scheme, _FIXED_HOSTS[scheme], None)
    if scheme.startswith("ntfy") and service.mode == "cloud":
        return Place(scheme, _NTFY_CLOUD, None)
    host = service.smtp_host if scheme.startswith("mailto") else service.host
    return Place(scheme, str(host).lower(), service.port)
