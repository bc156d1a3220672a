"""The CSS selectors with which a user says which parts of a web page are its content."""

from msgspec import Struct

from docuclear.base.errors import InputError


class Selectors(Struct, frozen=True, forbid_unknown_fields=True):
    """CSS selectors. One string may hold several, separated by commas."""

    keep: str | None = None
    ignore: str | None = None

    def __bool__(self) -> bool:
        return bool(self.keep or self.ignore)

    def checked(self) -> "Selectors":
        for selector in filter(None, (self.keep, self.ignore)):
            to_xpath(selector)
        return self


NO_SELECTORS = Selectors()


def to_xpath(selector: str, *, in_xml: bool = False) -> str:
    from cssselect import HTMLTranslator, SelectorError

    try:
        return HTMLTranslator(xhtml=in_xml).css_to_xpath(selector)
    except SelectorError as error:
        raise InputError(f"'{selector}' is not a CSS selector. Write it like '#main' or '.banner'.") from error
