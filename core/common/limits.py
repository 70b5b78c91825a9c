"""Upper limits on input sizes, as listed in docs/files.md."""

from core.common.messages import InputError, tr

MAX_CLASSIFIERS = 12
MAX_GRADES = 10
MAX_GRID_STEPS = 1_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 60_000_000
MAX_CONDITIONS = 2_000
MAX_COUNT = 10**9
MAX_FILES = 10_000
MAX_RECORDS = 200_000
MAX_IMPORTED_RECORDS = 5 * MAX_RECORDS  # with the duplicates that merged records keep
MAX_FILE_BYTES = 500 * 2**20
MAX_WORKBOOK_BYTES = 400 * 2**20
MAX_PROJECT_BYTES = 800 * 2**20
MAX_PROJECT_HEADER_BYTES = 100 * 2**20
MAX_FIGURE_PIXELS = 60_000_000
MAX_NESTING_DEPTH = 20
MAX_TERM_LENGTH = 20_000
MAX_STRATEGY_LENGTH = 100_000
MAX_STRATEGY_LINES = 500
MAX_MAGNITUDE = 1e100


def check_limit(value: float, limit: float, item_name: str) -> None:
    """Raise InputError, naming `item_name`, if `value` exceeds `limit`."""
    if value > limit:
        raise InputError(tr("Too many {what}: the limit is {limit}.", what=item_name, limit=f"{limit:,}"))
