"""Axis titles that use a study's stimulus name, units and response labels."""

import re

from core.common.messages import tr
from core.psychometric.study import Study
from core.reporting.psychometric import display_names

_MAX_FALLBACK_UNIT_LENGTH = 12  # A stimulus name up to this length substitutes for a missing unit.
_SCRIPT_CHARACTERS = {
    "^": dict(zip("0123456789+-−()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾ⁿⁱ", strict=True)),
    "_": dict(zip("0123456789+-−()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)),
}


def split_name_and_unit(title: str) -> tuple[str, str]:
    """Split “Delay (ms)” into “Delay” and “ms”. The unit is "" if there is none."""
    match = re.fullmatch(r"(.+?)\s*[(（]([^()（）]+)[)）]", title)
    return (match[1], match[2]) if match else (title, "")


def convert_script_markup(text: str) -> str:
    """Convert “m^{2}” to “m²” and “c_{0}” to “c₀”. Markup with no Unicode equivalent is left unchanged."""

    def convert_match(match: re.Match[str]) -> str:
        character_map = _SCRIPT_CHARACTERS[match[1]]
        return (
            "".join(character_map[character] for character in match[2])
            if set(match[2]) <= set(character_map)
            else match[0]
        )

    return re.sub(r"([_^])\{([^{}]+)\}", convert_match, text)


def format_quantity_title(study: Study, name: str, is_log: bool = False) -> str:
    """Return the axis title of a quantity in stimulus units. A unit in `name` takes precedence."""
    if study.model.is_signal_detection:  # d′ and c have no unit.
        return name
    name, explicit_unit = split_name_and_unit(name)
    if explicit_unit == "log₁₀":  # “log scale” beside this unit would read as the same statement twice.
        return f"{name} ({tr('log₁₀ units')})"
    stimulus, unit = split_name_and_unit(study.stimulus)
    fallback_unit = stimulus if len(stimulus) <= _MAX_FALLBACK_UNIT_LENGTH else ""
    annotations = [explicit_unit or unit or fallback_unit, tr("log scale") if is_log else ""]
    return f"{name} ({', '.join(filter(None, annotations))})" if any(annotations) else name


def format_proportion_title(study: Study) -> str:
    """Return the proportion axis title, using the imported response label if it is one word, such as “faster”."""
    response_labels: set[str] = set()
    for import_settings in study.import_history:
        columns = import_settings.get_columns("greater") if import_settings.get_columns("less") else []
        response_labels.update(
            columns
            or [value for value, response_code in import_settings.response_codes if response_code == "greater"]
            or [""]
        )
    response_label = response_labels.pop() if len(response_labels) == 1 else ""
    is_single_word = (
        response_label.isalpha()
        and response_label[1:] == response_label[1:].lower()
        and (len(response_label) > 2 or not response_label.isascii())
    )
    if is_single_word and study.model.task in ("comparison", "comparison-lapse"):
        return tr("Proportion “{answer}”", answer=response_label)
    return display_names.get_proportion_label(study.model.task)
