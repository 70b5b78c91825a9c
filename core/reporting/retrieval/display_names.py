"""The translated names of search engines and judgement origins."""

from core.common.messages import tr
from core.retrieval.judgement_log import Origin
from core.retrieval.query.engines import ENGINES
from core.retrieval.text.expression import Syntax


def get_engine_names() -> dict[Syntax, str]:
    """Return the display name of each syntax."""
    return {syntax: engine.name for syntax, engine in ENGINES.items()} | {"plain": tr("Plain")}


def get_origin_names() -> dict[Origin, str]:
    """Return the translated name of each judgement origin."""
    return {
        "random": tr("Random"),
        "ranked": tr("Ranked"),
        "picked": tr("Manual"),
        "imported": tr("Imported"),
        "seed": tr("Known paper"),
    }
