"""The one place where tables are read and written, for every command and upload."""

from common.tables.header import column_key
from common.tables.reading import read_table
from common.tables.table import Table, one_line, quoted
from common.tables.writing import CSV_TYPE, XLSX_TYPE, Cell, csv_download, csv_text, xlsx_download

__all__ = [
    "CSV_TYPE",
    "XLSX_TYPE",
    "Cell",
    "Table",
    "column_key",
    "csv_download",
    "csv_text",
    "one_line",
    "quoted",
    "read_table",
    "xlsx_download",
]
