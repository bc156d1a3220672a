"""An organisation's facts, from a file that a person wrote."""

import json
from pathlib import Path
from typing import Any

import msgspec
import yaml

from docuclear.errors import InputError, describe_error
from docuclear.files import read_typed_text


def read_facts(path: Path) -> dict[str, Any]:
    text = read_typed_text(path)
    try:
        facts = json.loads(text) if text.lstrip().startswith("{") else yaml.safe_load(text)
        facts = msgspec.to_builtins(facts, str_keys=True)
    except (ValueError, TypeError, RecursionError, yaml.YAMLError) as error:
        raise InputError(f"{path} is not valid YAML or JSON ({describe_error(error)})") from error
    if not isinstance(facts, dict):
        raise InputError(f"{path} holds no facts: write one on each line, as in 'name: Example Ltd'")
    return facts
