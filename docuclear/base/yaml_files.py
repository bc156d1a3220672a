"""YAML that people write. `validation.to_record` gives the result its types."""

from typing import Any

import yaml

from docuclear.base.errors import InputError


class _TextLoader(yaml.CBaseLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"'{key.value}' is given twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def parse_yaml(text: str) -> Any:
    """Every scalar stays text, for its declared type to read: YAML's own guess makes the country NO false."""
    try:
        return yaml.load(text, _TextLoader)
    except yaml.MarkedYAMLError as error:
        place = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise InputError(f"{place}This is not valid YAML ({error.problem}). Correct it and try again.") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"This is not valid YAML ({error}). Correct it and try again.") from error
