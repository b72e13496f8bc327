"""Reads contest text, a piece at a time, straight into a grid."""

cimport cython
from cpython.unicode cimport (
    Py_UNICODE_ISSPACE, Py_UNICODE_TODECIMAL, PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ,
)
from libc.stdint cimport int8_t, int64_t, uint8_t

from .._core.grid cimport BLANK

from ..board.arguments import check_size
from ..board.arrays import filled
from ..errors import BoardError

# What the scanner is in the middle of.
cdef enum:
    LINE_START
    BETWEEN_NUMBERS
    NUMBER
    WORD
    TITLE
    ENDED

cdef enum:
    HEADER = 2  # m and n
    MOST_DIGITS = 18
    SHOWN = 24  # characters of a bad word
    LONGEST_PLAIN_LINE = 16

NAMES = ("row", "column")


class BothColours(BoardError):
    """Args: the cell, from 1, and the line of its second colour."""


@cython.final
cdef class Scanner:
    """`on_cell`, if given, is called with each cell's row, column, colour and line."""

    cdef object grid
    cdef object on_cell
    cdef int8_t* cells
    cdef int64_t side, promised
    cdef int64_t numbers  # read so far, the header's too
    cdef int64_t line, last_number_line, title_line, surplus_line
    cdef int state
    cdef bint after_cr
    cdef int64_t row, column, row_line  # of the cell being read
    cdef int64_t value
    cdef int sign, significant_digits, token_length
    cdef bint has_digits
    cdef Py_UCS4 token[SHOWN]

    def __init__(self, on_cell=None):
        self.line = 1
        self.on_cell = on_cell

    @property
    def has_every_cell(self):
        return self.numbers >= HEADER and self.cells_left() <= 0

    @property
    def has_ended(self):
        """A title after the last cell ends the board."""
        return self.state == ENDED

    def feed(self, str text not None):
        cdef int kind = PyUnicode_KIND(text)
        cdef void* data = PyUnicode_DATA(text)
        cdef Py_ssize_t index = 0, size = len(text)
        while index < size and self.state != ENDED:
            if self.state == LINE_START and kind == 1:
                index = self.take_plain_lines(<uint8_t*>data, index, size)
            self.take(PyUnicode_READ(kind, data, index))
            index += 1

    def finish(self):
        """The grid, once the text has ended."""
        if self.state != ENDED:
            self.take(u" ")
        if self.numbers == 0:
            raise BoardError(
                "line 1: the file is empty" if not self.title_line
                else f"line {self.title_line}: no line from here on starts with a number;"
                " a board starts with 'm n'"
            )
        if self.numbers == 1:
            raise BoardError(f"line {self.last_number_line}: the header has m but no n")
        if self.cells_left() or (self.numbers - HEADER) % 3:
            line = self.surplus_line or self.last_number_line
            raise BoardError(f"line {line}: {self.count_mismatch()}")
        return self.grid

    cdef inline int64_t cells_left(self) noexcept:
        return self.promised - (self.numbers - HEADER) // 3

    cdef Py_ssize_t take_plain_lines(
        self, const uint8_t* text, Py_ssize_t index, Py_ssize_t size
    ) noexcept:
        """The fast way through lines of exactly 'x y c'. It stops before any other line."""
        if self.cells == NULL or self.on_cell is not None or (self.numbers - HEADER) % 3:
            return index
        cdef const uint8_t* start = text + index
        cdef const uint8_t* at
        cdef int8_t* cell
        cdef int8_t* cells = self.cells
        cdef int64_t side = self.side, left = self.cells_left(), taken = 0, row, column
        cdef uint8_t colour
        while taken < left and text + size - start > LONGEST_PLAIN_LINE + 1:
            at = read_coordinate(start, &row)
            if not (at[0] == c" " and 1 <= row <= side):
                break
            at = read_coordinate(at + 1, &column)
            colour = at[1] - c"0"
            if not (at[0] == c" " and 1 <= column <= side and colour <= 1):
                break
            at += 2 + (at[2] == c"\r")
            cell = cells + (row - 1) * side + column - 1
            if at[0] != c"\n" or cell[0] == 1 - colour:
                break
            cell[0] = colour
            start = at + 1
            taken += 1
        if taken:
            self.numbers += 3 * taken
            self.line += taken
            self.last_number_line, self.after_cr = self.line - 1, False
        return start - text

    cdef inline int take(self, Py_UCS4 character) except -1:
        cdef bint after_cr = self.after_cr
        self.after_cr = character == u"\r"
        if character == u"\n" or character == u"\r":
            self.end_token()
            self.line += not (after_cr and character == u"\n")
            self.state = LINE_START
        elif self.state == TITLE:
            pass
        elif is_separator(character):
            self.end_token()
        else:
            self.take_visible(character)
        return 0

    cdef inline int take_visible(self, Py_UCS4 character) except -1:
        cdef int digit = (
            <int>character - 48 if u"0" <= character <= u"9" else Py_UNICODE_TODECIMAL(character)
        )
        cdef int sign = 1 if character in u"+＋" else -1 if character in u"-−－" else 0
        if self.state == LINE_START and digit < 0 and not sign:
            if self.numbers == 0:
                self.state, self.title_line = TITLE, self.title_line or self.line
                return 0
            if self.numbers >= HEADER and self.cells_left() <= 0:
                self.state = ENDED
                return 0
        if self.state == LINE_START or self.state == BETWEEN_NUMBERS:
            self.state, self.sign = NUMBER, sign or 1
            self.value = self.significant_digits = self.token_length = self.has_digits = 0
        if self.token_length == SHOWN and self.state == WORD:
            self.refuse_token()
        if self.token_length < SHOWN:
            self.token[self.token_length] = character
            self.token_length += 1
        if digit < 0:
            if not (sign and self.token_length == 1):
                self.state = WORD
        elif self.state == NUMBER:
            self.has_digits = True
            self.significant_digits += self.value != 0 or digit != 0
            if self.significant_digits > MOST_DIGITS:
                self.state = WORD
            else:
                self.value = 10 * self.value + digit
        return 0

    cdef inline int end_token(self) except -1:
        if self.state == WORD or (self.state == NUMBER and not self.has_digits):
            self.refuse_token()
        if self.state == NUMBER:
            self.state = BETWEEN_NUMBERS
            self.take_number(self.sign * self.value)
            self.numbers += 1
            self.last_number_line = self.line
        return 0

    cdef int take_number(self, int64_t number) except -1:
        cdef int field = (self.numbers - HEADER) % 3
        if self.numbers < HEADER:
            self.take_header(number)
        elif self.cells_left() <= 0:
            self.surplus_line = self.surplus_line or self.line
        elif field == 2:
            self.take_colour(number)
        elif not 1 <= number <= self.side:
            hint = "; files count from 1" if number == 0 else ""
            self.refuse(f"{NAMES[field]} {number} is outside 1..{self.side}{hint}")
        elif field == 0:
            self.row, self.row_line = number, self.line
        else:
            self.column = number
        return 0

    cdef int take_header(self, int64_t number) except -1:
        cdef int8_t[:, ::1] cells
        if self.numbers == 0:
            if number < 1:
                self.refuse(f"the side m is {number}; it must be at least 1")
            try:
                check_size(number, number)
            except BoardError as error:
                self.refuse(error)
            self.side = number
            return 0
        if number < 0:
            self.refuse(f"the count of cells n is {number}; it cannot be negative")
        self.promised = number
        cells = self.grid = filled((self.side, self.side), BLANK)
        self.cells = &cells[0, 0]
        return 0

    cdef int take_colour(self, int64_t colour) except -1:
        cdef int8_t* cell = self.cells + (self.row - 1) * self.side + self.column - 1
        if not 0 <= colour <= 1:
            self.refuse(f"colour {colour} is neither 0 (red) nor 1 (yellow)")
        if self.on_cell is not None:
            self.on_cell(self.row, self.column, colour, self.row_line)
        if cell[0] == 1 - colour:
            raise BothColours((self.row, self.column), self.row_line)
        cell[0] = <int8_t>colour
        return 0

    cdef str count_mismatch(self):
        found, spare = divmod(self.numbers - HEADER, 3)
        rest = f" and {spare} more number{'s' * (spare > 1)}" if spare else ""
        promised = f"{self.promised} cell{'s' * (self.promised != 1)}"
        return f"the header promises {promised}, but the board has {found}{rest}"

    cdef int refuse_token(self) except -1:
        token = "".join([self.token[index] for index in range(self.token_length)])
        shown = repr(token + "..." * (self.token_length == SHOWN))
        if "\ufffd" in token or "\0" in token:
            cause = f"{shown} holds undecodable bytes; save the file as UTF-8"
        elif self.significant_digits > MOST_DIGITS:
            cause = f"the number {shown} is too long"
        else:
            cause = f"{shown} is not a whole number"
        if self.numbers >= HEADER and self.cells_left() > 0 and self.line > self.last_number_line:
            cause += f" (up to here, {self.count_mismatch()})"
        return self.refuse(cause)

    cdef int refuse(self, cause) except -1:
        cdef bint mid_cell = self.numbers > HEADER and (self.numbers - HEADER) % 3
        if mid_cell and self.cells_left() > 0 and self.row_line != self.line:
            cause = f"{cause}; this cell begins on line {self.row_line}, which may lack a number"
        raise BoardError(f"line {self.line}: {cause}") from None


cdef inline bint is_separator(Py_UCS4 character) noexcept:
    if character < 128:
        return character in u" \t\v\f,;"
    return Py_UNICODE_ISSPACE(character) or character in u"，；\u200b\ufeff"


cdef inline const uint8_t* read_coordinate(const uint8_t* at, int64_t* number) noexcept:
    """Reads up to five digits, which is enough for the longest side."""
    cdef const uint8_t* end = at + 5
    number[0] = 0
    while at != end and <uint8_t>(at[0] - c"0") <= 9:
        number[0] = 10 * number[0] + at[0] - c"0"
        at += 1
    return at
