"""Printing invitations: as links where the server has a browser app, and as QR codes."""

from typing import Annotated

import typer

from kifu.addresses import web_link

Qr = Annotated[bool, typer.Option("--qr", help="Print each link as a QR code too.")]


def link_to(place: str, web_url: str) -> str | None:
    """The link to an invitation or a page, if there is one and the server has a browser app."""
    return web_link(web_url, place) if web_url and place else None


def print_invitation(lead: str, invitation: str, web_url: str, qr: bool) -> None:
    shown = link_to(invitation, web_url) or invitation
    print(f"{lead}{shown}")
    if qr:
        import segno

        segno.make(shown, error="L", micro=False).terminal(compact=True, border=2)


def how_to_use(command: str, web_url: str) -> str:
    """The end of a sentence that says what is done with an invitation."""
    if web_url:
        return f"It opens in a browser, or with: kifu {command} 'LINK'"
    return f"It is for: kifu {command} 'INVITATION'"
