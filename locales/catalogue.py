"""Looks up and formats messages. A key is a Fluent message id with "." for each "-"."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property, lru_cache, partial

from fluent.syntax import FluentParser, ast

from funjai.locales.discovery import DEFAULT_LANGUAGE, read_source


def _compile_plain_pattern(pattern: ast.Pattern) -> str | None:
    """Return `pattern` as a `str.format` template if it has only text and variables, or else None."""
    parts = []
    for element in pattern.elements:
        node = element.expression if isinstance(element, ast.Placeable) else element
        if isinstance(node, ast.VariableReference):
            parts.append(f"{{{node.id.name}}}")
        elif isinstance(node, ast.TextElement):
            parts.append(node.value)  # Fluent's syntax allows no brace here.
        elif isinstance(node, ast.StringLiteral):
            parts.append(node.parse()["value"].replace("{", "{{").replace("}", "}}"))
        else:
            return None
    return "".join(parts)


class Catalogue:
    """The messages of one file, `language`/`domain`.ftl.

    Most messages only insert variables. They bypass Fluent's runtime, which takes about 50 ms to import
    and 40 microseconds for a message.
    """

    def __init__(self, language: str, domain: str) -> None:
        self.language, self.domain = language, domain
        self._resource = FluentParser(with_spans=False).parse(read_source(language, domain))
        self._templates = {
            entry.id.name.replace("-", "."): _compile_plain_pattern(entry.value)
            for entry in self._resource.body
            if isinstance(entry, ast.Message) and entry.value
        }
        self.keys = self._templates.keys()
        self._format_cached = lru_cache(maxsize=4096, typed=True)(self._format_with_runtime)

    @cached_property
    def _runtime_formatter(self) -> Callable[[str, Mapping[str, object]], str | None]:
        """A function from a message id and parameters to text. Its first use imports Fluent's runtime."""
        from funjai.locales import runtime

        return partial(runtime.format_message, runtime.create_bundle(self.language, self._resource))

    def _format_with_runtime(self, key: str, /, **parameters: object) -> str | None:
        """Return the message `key` formatted by Fluent's runtime, or None if that reports an error."""
        return self._runtime_formatter(key.replace(".", "-"), parameters)

    def _format_without_fallback(self, key: str, parameters: Mapping[str, object]) -> str | None:
        """Return the message, or None if this file lacks `key` or its message does not fit `parameters`."""
        if key not in self._templates:
            return None
        template = self._templates[key]
        if template is None:
            return self._format_cached(key, **parameters)
        try:
            return template.format_map(parameters)
        except KeyError:
            return None

    def translate(self, key: str, /, **parameters: object) -> str:
        """Return the message `key` with hashable `parameters`, in English if its translation fails."""
        text = self._format_without_fallback(key, parameters)
        if text is not None:
            return text
        if self.language == DEFAULT_LANGUAGE:
            raise KeyError(f"{self.domain}.ftl has no message '{key}' for the parameters {list(parameters)}")
        return load_catalogue(DEFAULT_LANGUAGE, self.domain).translate(key, **parameters)

    @cached_property
    def constants(self) -> Mapping[str, str]:
        """The messages of this file that take no parameters, by key, without any English fallback."""
        texts = {key: self._format_without_fallback(key, {}) for key in self.keys}
        return {key: text for key, text in texts.items() if text is not None}


@cache
def load_catalogue(language: str, domain: str) -> Catalogue:
    """Return the catalogue `domain` of `language`, which is empty if the file does not exist."""
    return Catalogue(language, domain)
