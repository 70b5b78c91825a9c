"""What the build includes and excludes, derived from pyproject.toml and the installed distributions."""

import tomllib
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
_PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
_WHEEL_SETTINGS = _PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]
_PARTIAL_DISTRIBUTIONS = {"pyside6-essentials", "pyqtgraph", "numpy", "scipy", "scikit-learn", "matplotlib", "pillow"}
"""Large distributions, of which only imported modules are included. Every other dependency is included whole."""


def _resolve_requirements(requirements: list[str]) -> list[metadata.Distribution]:
    return [
        metadata.distribution(requirement.name)
        for requirement in map(Requirement, requirements)
        if not requirement.marker or requirement.marker.evaluate({"extra": ""})
    ]


def list_dependencies() -> list[metadata.Distribution]:
    """List the direct and transitive runtime dependencies, sorted by name."""
    distributions: dict[str, metadata.Distribution] = {}
    pending_distributions = _resolve_requirements(_PYPROJECT["project"]["dependencies"])
    while pending_distributions:
        distribution = pending_distributions.pop()
        if distributions.setdefault(canonicalize_name(distribution.name), distribution) is distribution:
            pending_distributions += _resolve_requirements(distribution.requires or [])
    return [distributions[distribution_name] for distribution_name in sorted(distributions)]


def _list_top_level_modules(distribution_names: set[str]) -> set[str]:
    return {
        module
        for module, providing_distributions in metadata.packages_distributions().items()
        if not module.startswith(("__", "."))
        and distribution_names.intersection(map(canonicalize_name, providing_distributions))
    }


def list_included_packages() -> list[str]:
    """List the packages to include whole, so that modules which are imported by name are not missed."""
    distribution_names: set[str] = {
        canonicalize_name(Requirement(line).name) for line in _PYPROJECT["project"]["dependencies"]
    }
    modules = _list_top_level_modules(distribution_names - _PARTIAL_DISTRIBUTIONS)
    return [*_WHEEL_SETTINGS["packages"], *sorted(modules)]


def list_excluded_modules() -> list[str]:
    """List development scripts, and installed tools such as pytest that a library's optional import would include."""
    required_modules = _list_top_level_modules(
        {canonicalize_name(dependency.name) for dependency in list_dependencies()}
    )
    unrelated_modules = set(metadata.packages_distributions()) - required_modules - set(_WHEEL_SETTINGS["packages"])
    paths = map(Path, _WHEEL_SETTINGS["exclude"])
    scripts = [".".join(path.with_suffix("").parts) for path in paths if path.suffix in ("", ".py")]
    return [*sorted(filter(str.isidentifier, unrelated_modules)), *scripts]
