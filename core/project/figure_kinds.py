"""The stored ids of the figure kinds, which `core.reporting.figures.registry` defines."""

from enum import StrEnum


class FigureKind(StrEnum):
    """Identifier of a figure kind. The values are stored in project files and must not change."""

    CURVE = "curve"
    POSTERIOR = "posterior"
    NUISANCE = "nuisance"
    DISTRIBUTIONS = "distributions"
    RESIDUALS = "residuals"
    STUDY = "study"
    FOREST = "forest"
    BY_FACTOR = "by-factor"
    COMPARISON = "comparison"
    GROUP_DOTS = "group-dots"
    GROUP_CURVES = "group-curves"
    GROUP_CONTRASTS = "group-contrasts"
    GROUP_TREND = "group-trend"
    LAW = "law"
    COVARIATES = "covariates"
    PLAN = "plan"
    RATIOS = "ratios"
    TRADE_OFF = "trade-off"
    STRATEGY = "strategy"
    PROGRESS = "progress"
    PRISMA = "prisma"
