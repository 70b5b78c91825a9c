"""Import settings for parsing a file: sheet, headers, encoding and decimal mark."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.common.messages import InputError, format_excerpt, tr
from core.common.numbers import parse_number
from core.common.preparation import ImportSettings, ReadOptions
from core.io import file_io
from core.io.tables.data_table import DataTable
from core.io.tables.sheets import select_sheets
from core.io.tables.sources import ALL_SHEETS, Source
from gui.widgets.controls import OptionComboBox, TextField, require_integer
from gui.widgets.layout import CollapsibleSection, build_column, build_labelled_form


class ReadSettings(QWidget):
    """Form for the sheet, the header position, the encoding and the decimal mark."""

    changed = Signal()
    """Emitted when the file must be parsed again. A change of decimal mark does not emit it."""

    def __init__(self, sources: Sequence[Source], from_files: bool) -> None:
        super().__init__()
        sheets = select_sheets(next((source.sheets for source in sources if source.sheets), []), None)
        names = {
            sheet.name: tr("{name} (hidden)", name=sheet.name) if sheet.is_hidden else sheet.name for sheet in sheets
        }
        self.sheet = OptionComboBox(
            tr("Sheet"), options={None: tr("Automatic"), **names, ALL_SHEETS: tr("All sheets, as if they were files")}
        )
        self.header_line = TextField(
            tr("Header line"),
            tr("The last line that holds column names; 0 if there is none."),
            self._commit_header_fields,
        )
        self.header_rows = TextField(
            tr("Header rows"),
            tr("A wide sheet may have a row each for participants, conditions and counts."),
            self._commit_header_fields,
        )
        self.encoding = OptionComboBox(tr("Encoding"), tr("Choose another if letters look wrong in the preview."))
        self.decimal_mark = OptionComboBox(
            tr("Decimal mark"), options={None: tr("Automatic"), ".": tr("Point: 1,234.5"), ",": tr("Comma: 1.234,5")}
        )
        detected_encoding = next(
            (sheet.encoding for source in sources for sheet in source.sheets if sheet.encoding), ""
        )
        name = (
            file_io.ENCODINGS.get(detected_encoding, detected_encoding.upper())
            if file_io.describe_encoding(detected_encoding)
            else "UTF-8"
        )
        self.encoding.set_options({None: tr("Automatic: {guess}", guess=format_excerpt(name)), **file_io.ENCODINGS})
        self.sheet.activated.connect(self._on_sheet_selected)
        self.encoding.activated.connect(self.changed)

        advanced_form = build_labelled_form(self.header_line, self.header_rows, self.encoding, self.decimal_mark)
        advanced_form.setRowVisible(self.encoding, from_files and bool(detected_encoding))
        self.advanced_section = CollapsibleSection(tr("Headers, encoding and decimal mark"), advanced_form)
        self.advanced_section.toggle_button.setChecked(bool(file_io.describe_encoding(detected_encoding)))
        main_form = build_labelled_form(self.sheet)
        main_form.setRowVisible(self.sheet, len(sheets) > 1)
        self.setLayout(build_column(main_form, self.advanced_section))

    def get_read_options(self) -> ReadOptions:
        """Return the entered options. Raises InputError if a header field is not an integer."""
        header_line, header_row_count = (
            _parse_optional_integer(field) for field in (self.header_line, self.header_rows)
        )
        return ReadOptions(self.encoding.value, self.sheet.value, header_line, header_row_count or None)

    def show_preparation(self, preparation: ImportSettings) -> None:
        """Set the controls from `preparation`."""
        read_options = preparation.read_options
        self.sheet.select_value(read_options.sheet)
        self.encoding.select_value(read_options.encoding)
        self.decimal_mark.select_value(preparation.decimal_mark)
        for field, number in (
            (self.header_line, read_options.header_line),
            (self.header_rows, read_options.header_row_count),
        ):
            field.setText("" if number is None else str(number))

    def show_detected_headers(self, table: DataTable) -> None:
        """Show the header line and header row count detected in `table` as placeholders."""
        self.header_line.setPlaceholderText(str(table.header_line))
        self.header_rows.setPlaceholderText(str(len(table.row_titles)))

    def _on_sheet_selected(self) -> None:
        self.header_line.clear()
        self.header_rows.clear()
        self.changed.emit()

    def _commit_header_fields(self) -> bool:
        self.changed.emit()
        try:
            self.get_read_options()
        except InputError:
            return False
        return True


def _parse_optional_integer(field: TextField) -> int | None:
    if not field.text().strip():
        return None
    try:
        return max(0, require_integer(parse_number(field.text())))
    except InputError as error:
        raise InputError(f"{field.accessibleName()}: {error}") from error
