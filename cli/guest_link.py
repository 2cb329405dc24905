"""`funjai guest-link`, and the QR codes of links."""

from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from funjai.cli.serve import KeyFile
from funjai.system.console import replace_control_characters

_IMAGE_SUFFIXES = (".pdf", ".png", ".svg")
_MODULE_SIZE = 10  # Of one square of a saved code, in pixels or points.


def print_qr_code(link: str) -> None:
    """Print the QR code of `link`, in black and white whatever the terminal's colours."""
    import segno
    from rich.console import Console

    rows = [list(row) for row in segno.make_qr(link).matrix_iter(border=2)]
    if len(rows) % 2:  # One line of text shows two rows of the code.
        rows.append([0] * len(rows))
    console = Console(soft_wrap=True)
    for upper_row, lower_row in zip(rows[::2], rows[1::2], strict=True):
        line = "".join("█▄▀ "[above + 2 * below] for above, below in zip(upper_row, lower_row, strict=True))
        console.print(line, style="bright_white on black")


def _parse_page_url(text: str) -> str:
    """Return the URL `text` with a final slash. Raise ValueError unless it is a plain HTTP or HTTPS one."""
    url = urlsplit(text.strip())
    is_plain = url.hostname and not (url.query or url.fragment or url.username) and len(text.split()) == 1
    if url.scheme not in ("http", "https") or not is_plain:
        raise ValueError(f"the URL must be that of the page, such as https://fungi.example, not '{text}'")
    return url._replace(path=url.path.rstrip("/") + "/").geturl()


def guest_link(
    url: Annotated[str, typer.Argument(help="The page's address, as guests reach it.")],
    qr: Annotated[Path | None, typer.Option(help="Save the QR code to this PDF, PNG or SVG file.")] = None,
    revoke: Annotated[
        bool, typer.Option("--revoke", help="Make a new link. The old one stops working at once.")
    ] = False,
    key_file: KeyFile = None,
) -> None:
    """Print the lasting link and the QR code for the guests of `funjai serve --guests`."""
    import segno

    from funjai.server.guest_token import get_guest_token_path, read_guest_token, write_guest_token
    from funjai.server.keys import get_default_key_path
    from funjai.system.files import write_atomically

    page_url, key_path = _parse_page_url(url), key_file or get_default_key_path()
    if qr and qr.suffix.lower() not in _IMAGE_SUFFIXES:
        raise ValueError(f"--qr must end in {', '.join(_IMAGE_SUFFIXES)}, not '{qr}'")
    token_path = get_guest_token_path(key_path)
    if not token_path.exists():  # A link from another user's data directory would open nothing.
        raise ValueError(
            f"there is no {token_path}: start `funjai serve --guests` first, and pass the same --key-file"
        )
    if revoke:
        write_guest_token(token_path, overwrite=True)
    link = f"{page_url}#token={read_guest_token(token_path)}"
    print_qr_code(link)
    print(replace_control_characters(link))
    if qr:
        with write_atomically(qr) as file:
            segno.make_qr(link).save(file, kind=qr.suffix[1:].lower(), scale=_MODULE_SIZE)
