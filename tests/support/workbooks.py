"""A world's workbook, edited as a GM would."""

import io

from openpyxl import load_workbook


class Book:
    def __init__(self, content):
        self.book = load_workbook(io.BytesIO(content))

    def _cell(self, sheet, row, column):
        headings = [cell.value.lower().replace(" ", "_") for cell in self.book[sheet][1]]
        return self.book[sheet].cell(row, headings.index(column) + 1)

    def row(self, sheet, name):
        return next(row[0].row for row in self.book[sheet].iter_rows() if row[0].value == name)

    def cell(self, sheet, name, column):
        return self._cell(sheet, self.row(sheet, name), column)

    def _put(self, sheet, row, cells):
        for column, value in cells.items():
            self._cell(sheet, row, column).value = value
        return self

    def add(self, sheet, /, **cells):
        return self._put(sheet, self.book[sheet].max_row + 1, cells)

    def change(self, sheet, name, /, **cells):
        return self._put(sheet, self.row(sheet, name), cells)

    def copy(self, sheet, name, /, **cells):
        """Paste a row at the bottom, key and all, and type over some of it."""
        self.book[sheet].append([cell.value for cell in self.book[sheet][self.row(sheet, name)]])
        return self._put(sheet, self.book[sheet].max_row, cells)

    def delete(self, sheet, name):
        self.book[sheet].delete_rows(self.row(sheet, name))
        return self

    @property
    def content(self):
        file = io.BytesIO()
        self.book.save(file)
        return file.getvalue()
