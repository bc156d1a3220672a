"""Help pages in the manual's notation, without the Python types and braces that typer would print."""

from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption


class PlainCommand(TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*(_as_typed(param) for param in self.params if isinstance(param, TyperArgument)), "[OPTIONS]"]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        rows: dict[str, list[tuple[str, str]]] = {}
        for param in self.get_params(ctx):
            if isinstance(param, TyperArgument):
                rows.setdefault("Arguments", []).append((str(param.metavar), _described(param)))
            elif isinstance(param, TyperOption) and (record := param.get_help_record(ctx)):
                rows.setdefault("Options", []).append((record[0], _described(param)))
        _write_sections(formatter, rows)


class PlainGroup(TyperGroup):
    """Lists each command under its `rich_help_panel`, which typer heeds only when it draws boxes."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        rows: dict[str, list[tuple[str, str]]] = {}
        width = max(map(len, self.commands))
        for name, command in self.commands.items():
            heading = getattr(command, "rich_help_panel", None) or "Commands"
            rows.setdefault(heading, []).append((name.ljust(width), command.get_short_help_str(limit=120)))
        _write_sections(formatter, rows)


def _as_typed(argument: TyperArgument) -> str:
    name = f"{argument.metavar}{'' if argument.nargs == 1 else '...'}"
    return name if argument.required else f"[{name}]"


def _described(param: TyperArgument | TyperOption) -> str:
    if param.required and isinstance(param, TyperOption):
        return f"{param.help} Required."
    has_default = param.default and not isinstance(param.default, bool)
    return f"{param.help} Default: {param.default}." if has_default else str(param.help)


def _write_sections(formatter: Any, rows: dict[str, list[tuple[str, str]]]) -> None:
    for heading, section in rows.items():
        with formatter.section(heading):
            formatter.write_dl(section)
