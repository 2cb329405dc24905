"""The static files of the browser page, and the validation of the Host header."""

import gzip
import hashlib
import ipaddress
import json
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import Response
from werkzeug.http import parse_accept_header, parse_etags, quote_etag

from funjai.locales.discovery import list_languages, read_source
from funjai.server.settings import Settings

PAGE_DIRECTORY = Path(__file__).parents[1] / "clients" / "web" / "page"
# Not `mimetypes`, which on Windows takes a script's type from the registry.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".txt": "text/plain",
    ".webmanifest": "application/manifest+json",
}
_STARTUP_DOMAINS = ("page", "page-links")  # Any other `page-*.ftl` is loaded with its screen.
_VERSION_PLACEHOLDER = b"__PAGE_VERSION__"
_CACHE_REVALIDATE = "no-cache"  # Browsers revalidate on every load, so an upgrade takes effect at once.
_CACHE_IMMUTABLE = "max-age=31536000, immutable"
_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self' blob:; "  # For Safari, the page generates a manifest with the access token.
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _CONTENT_SECURITY_POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # With no-referrer, some browsers send `Origin: null`.
    "X-Content-Type-Options": "nosniff",
    "Vary": "Accept-Encoding",
}


@dataclass(frozen=True)
class PageFile:
    """A static file in memory. `etag` is its entity tag, without quotes."""

    media_type: str
    content: bytes
    gzipped_content: bytes
    etag: str
    cache_control: str = _CACHE_REVALIDATE

    def build_response(self, request_headers: Headers) -> Response:
        """Return 304 if If-None-Match has the ETag, or else the content, gzipped if the client accepts it."""
        headers = _HEADERS | {"ETag": quote_etag(self.etag, weak=True), "Cache-Control": self.cache_control}
        if parse_etags(request_headers.get("if-none-match")).contains_weak(self.etag):
            return Response(status_code=304, headers=headers)
        if parse_accept_header(request_headers.get("accept-encoding")).quality("gzip") > 0:
            return Response(
                self.gzipped_content, 200, headers | {"Content-Encoding": "gzip"}, self.media_type
            )
        return Response(self.content, 200, headers, self.media_type)


def _compute_digest(content: bytes) -> str:
    """Return the first 16 hexadecimal digits of the SHA-256 of `content`."""
    return hashlib.sha256(content).hexdigest()[:16]


def _create_file(name: str, content: bytes) -> PageFile:
    """Return `content` with its compressed form, its ETag, and the media type for the file `name`."""
    return PageFile(
        _MEDIA_TYPES[Path(name).suffix], content, gzip.compress(content), _compute_digest(content)
    )


def _generate_catalogue_module(*domains: str) -> bytes:
    """Return a JavaScript module that exports the joined text of the catalogues `domains`, by language tag.

    It has all languages, so the page can switch between them and report errors while the server is down.
    """
    sources = {
        language: "\n".join(read_source(language, domain) for domain in domains)
        for language in list_languages()
    }
    return f"export default {json.dumps(sources, ensure_ascii=False)};\n".encode()


def _is_asset(name: str) -> bool:
    """Return whether the file `name` is a script or a style sheet that is served under `/VERSION/`."""
    return name.endswith((".js", ".css")) and name != "service-worker.js"


def load_page_files() -> dict[str, PageFile]:
    """Return the page's files by URL path. They are read once, so no request names a file on disk.

    The page's version is a digest of all its files. The document loads its scripts and styles from
    `/VERSION/`, so no cache can combine the files of two versions.
    """
    contents = {
        path.name: path.read_bytes() for path in PAGE_DIRECTORY.iterdir() if path.suffix in _MEDIA_TYPES
    }
    contents["catalogues.js"] = _generate_catalogue_module(*_STARTUP_DOMAINS)
    for path in PAGE_DIRECTORY.glob("style-*.css"):  # Each on-demand screen has a style sheet.
        screen_name = path.stem.removeprefix("style-")
        contents[f"catalogues-{screen_name}.js"] = _generate_catalogue_module(f"page-{screen_name}")
    version = _compute_digest(b"".join(content for _, content in sorted(contents.items())))
    contents["version.txt"] = version.encode()
    for name in ("index.html", "service-worker.js"):
        contents[name] = contents[name].replace(_VERSION_PLACEHOLDER, version.encode())

    files = {name: _create_file(name, content) for name, content in contents.items()}
    files_by_path = {f"/{name}": file for name, file in files.items() if not _is_asset(name)}
    # The service worker caches the document by its versioned path.
    for name in ("index.html", *filter(_is_asset, files)):
        files_by_path[f"/{version}/{name}"] = replace(files[name], cache_control=_CACHE_IMMUTABLE)
    return files_by_path | {"/": files["index.html"]}


def _parse_hostname(url: str) -> str | None:
    """Return the lowercase hostname of `url`, or None if it has none or is malformed."""
    with suppress(ValueError):
        return urlsplit(url).hostname
    return None


def is_trusted_host(host: str, settings: Settings) -> bool:
    """Return whether the Host header `host` is an IP address, localhost or a name in `settings`.

    DNS rebinding cannot produce such a header.
    """
    name = _parse_hostname(f"//{host}")
    with suppress(ValueError):
        ipaddress.ip_address(name or "")
        return True
    trusted_names = {"localhost", settings.host.lower(), *map(_parse_hostname, settings.origins)}
    return name is not None and name in trusted_names
