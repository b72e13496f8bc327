# The blocks that one front holds, found by their places on the board.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from ..grid cimport Cell
from ..runtime.queue cimport Queue, length

cdef enum:
    HEADER_SIZE = 64

# What a kernel keeps of the block's cells follows it, at HEADER_SIZE.
cdef struct Block:
    Cell place
    Block* beside[4]  # NULL for one that is not held
    Block* twin       # the other front's block in this place, if both have entered it
    int32_t slot
    uint8_t is_open   # it and the blocks beside it are held, so its cells may be settled
    uint8_t was_entered
    uint8_t has_cells
    uint8_t state     # FREE, HELD or QUEUED

cdef enum:
    FREE
    HELD
    QUEUED  # held, and marked as having a cell due, while blocks are being dropped

cdef struct Bucket:
    uint64_t key
    Block* block  # NULL if the bucket is empty

cdef struct Pool:
    char padding[128]
    Bucket* table  # open addressing, at most half full
    int table_bits
    int64_t table_capacity
    size_t block_size
    int64_t crowded  # with so many blocks, it is time to drop some at the end of a level
    int64_t full     # and with so many, at once
    bint is_shared
    char more_padding[128]
    int64_t lock     # for all that follows, and for the table, while it is shared
    int64_t count    # of the blocks in the table
    Queue blocks     # every block, by slot
    Queue free_blocks
    Queue chunks
    int64_t chunks_used
    char* next_block
    char* chunk_end
    char last_padding[128]


cdef int empty_pool(Pool* pool, size_t data_size) except -1 nogil
cdef void free_pool(Pool* pool) noexcept nogil
cdef Block* take_block(Pool* pool, Cell place) except NULL nogil
cdef int put_back(Pool* pool, Block* block) except -1 nogil
cdef int add_block(Pool* pool, Block* block) except -1 nogil
cdef int forget_free_blocks(Pool* pool) except -1 nogil


cdef inline void* data_of(const Block* block) noexcept nogil:
    return <char*>block + HEADER_SIZE


cdef inline int64_t count_slots(const Pool* pool) noexcept nogil:
    return length(&pool.blocks)


cdef inline Block* block_in(const Pool* pool, int64_t slot) noexcept nogil:
    return <Block*>pool.blocks.head[slot]


cdef inline uint64_t key_of(Cell place) noexcept nogil:
    return (<uint64_t>place.row << 32) + <uint64_t>place.column


cdef inline Bucket* bucket_for(const Pool* pool, Cell place) noexcept nogil:
    """The one that has the place, or else the one that it would go in.

    The factors come from the plastic number, so that places near each other seldom collide.
    """
    cdef uint64_t index = <uint64_t>place.row * 0xC13FA9A902A6328FULL
    cdef uint64_t mask = (<uint64_t>1 << pool.table_bits) - 1
    index = (index + <uint64_t>place.column * 0x91E10DA5C79E7B1DULL) >> (64 - pool.table_bits)
    while pool.table[index].key != key_of(place) and pool.table[index].block != NULL:
        index = (index + 1) & mask
    return &pool.table[index]


cdef inline Block* find_block(const Pool* pool, Cell place) noexcept nogil:
    return bucket_for(pool, place).block
