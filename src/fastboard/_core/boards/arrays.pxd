# An array of any integer type, byte order and strides, read in place.
#
# It may be the caller's, and may change during a call. So no index or loop may rely on two
# readings of a cell being the same.

from libc.stdint cimport int8_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport llabs
from libc.string cimport memcpy

from ..grid cimport BLANK, RED, YELLOW, Area, height_of, width_of

cdef enum:
    BAD_VALUE = 2

ctypedef fused Item:
    uint8_t
    uint16_t
    uint32_t
    uint64_t

cdef struct Array:
    const char* first
    const char* end  # of all the memory that may be read
    int64_t row_stride, column_stride
    int item_size
    uint64_t yellow, blank  # an item's bits for each. An unsigned type has no blank, and gives 0


cdef inline bint holds_bytes(const Array* array) noexcept nogil:
    """Whether each row can be read as it is."""
    return array.item_size == 1 and array.column_stride == 1 and array.blank != 0


cdef inline const char* item_at(const Array* array, int64_t row, int64_t column) noexcept nogil:
    return array.first + row * array.row_stride + column * array.column_stride


cdef inline bint all_valid(
    const int8_t* cells, int64_t count, int64_t lines, int64_t stride
) noexcept nogil:
    """Adding 1 makes the valid bytes 0 to 2. With no early exit, the loop vectorises."""
    cdef uint8_t highest = 0
    cdef int64_t line, index
    if stride == count:
        count, lines = count * lines, 1
    for line in range(lines):
        for index in range(count):
            highest = max(highest, <uint8_t>(cells[line * stride + index] + 1))
    return highest <= 2


cdef inline void convert(const Array* array, Area area, int8_t* cells) noexcept nogil:
    """To a byte for each cell, row by row with no gaps. A bad value becomes BAD_VALUE."""
    if array.item_size == 1:
        convert_items(array, area, cells, <uint8_t>array.yellow)
    elif array.item_size == 2:
        convert_items(array, area, cells, <uint16_t>array.yellow)
    elif array.item_size == 4:
        convert_items(array, area, cells, <uint32_t>array.yellow)
    else:
        convert_items(array, area, cells, array.yellow)


cdef inline void convert_items(
    const Array* array, Area area, int8_t* cells, Item yellow
) noexcept nogil:
    """Along whichever of the rows and the columns lie closer together in memory."""
    cdef Item blank = <Item>array.blank
    cdef const char* first = item_at(array, area.top, area.left)
    cdef int64_t down = array.row_stride, across = array.column_stride, _line, index
    cdef int64_t height = height_of(area), width = width_of(area)
    if across == sizeof(Item):  # compiled apart, so that it vectorises
        for _line in range(height):
            for index in range(width):
                cells[index] = value_at(first + index * sizeof(Item), yellow, blank)
            first, cells = first + down, cells + width
    elif llabs(across) <= llabs(down):
        for _line in range(height):
            for index in range(width):
                cells[index] = value_at(first + index * across, yellow, blank)
            first, cells = first + down, cells + width
    else:
        for _line in range(width):
            for index in range(height):
                cells[index * width] = value_at(first + index * down, yellow, blank)
            first, cells = first + across, cells + 1


cdef inline int8_t value_at(const char* address, Item yellow, Item blank) noexcept nogil:
    cdef Item item
    memcpy(&item, address, sizeof(Item))  # it may have any alignment
    # Sums, since a branch on a cell would be a coin toss.
    return (
        BAD_VALUE
        + (RED - BAD_VALUE) * (item == 0)
        + (YELLOW - BAD_VALUE) * (item == yellow)
        + (BLANK - BAD_VALUE) * ((item == blank) & (item != 0))
    )
