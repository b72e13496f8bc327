"""A pool carves blocks out of chunks of memory, and uses again those that are dropped."""

from cpython.mem cimport PyMem_RawFree
from libc.stdint cimport uintptr_t
from libc.string cimport memset

from ..runtime.atomics cimport store_relaxed
from ..runtime.checks cimport IS_CHECKED_BUILD
from ..runtime.memory cimport CACHE_LINE, give_back_chunk, resized, take_chunk
from ..runtime.platform cimport CHUNK_SIZE
from ..runtime.queue cimport clear, push, release, reserve

cdef enum:
    FIRST_TABLE_BITS = 5
    POISON = 0xA5


cdef int empty_pool(Pool* pool, size_t data_size) except -1 nogil:
    """It keeps its memory, for blocks with so much data."""
    pool.block_size = HEADER_SIZE + (data_size + CACHE_LINE - 1) // CACHE_LINE * CACHE_LINE
    pool.count = pool.chunks_used = 0
    pool.next_block = pool.chunk_end = NULL
    clear(&pool.blocks)
    clear(&pool.free_blocks)
    return rebuild_table(pool, FIRST_TABLE_BITS)


cdef void free_pool(Pool* pool) noexcept nogil:
    cdef int64_t index
    for index in range(length(&pool.chunks)):
        give_back_chunk(<void*>pool.chunks.head[index])
    release(&pool.chunks)
    release(&pool.blocks)
    release(&pool.free_blocks)
    PyMem_RawFree(pool.table)


cdef Block* take_block(Pool* pool, Cell place) except NULL nogil:
    """Its data may be anything. It is found only after `add_block`."""
    cdef Block* block
    cdef int32_t slot
    if length(&pool.free_blocks):
        pool.free_blocks.tail -= 1
        block = <Block*>pool.free_blocks.tail[0]
        slot = block.slot
    else:
        if <size_t>(pool.chunk_end - pool.next_block) < pool.block_size:
            begin_chunk(pool)
        block, slot = <Block*>pool.next_block, <int32_t>count_slots(pool)
        push(&pool.blocks, <int64_t>block)
        pool.next_block += pool.block_size
    memset(block, 0, sizeof(Block))
    block.place, block.slot = place, slot
    return block


cdef int begin_chunk(Pool* pool) except -1 nogil:
    if pool.chunks_used == length(&pool.chunks):
        reserve(&pool.chunks, 1)
        push(&pool.chunks, <int64_t>take_chunk())
    cdef char* chunk = <char*>pool.chunks.head[pool.chunks_used]
    pool.chunks_used += 1
    pool.next_block, pool.chunk_end = chunk + -<uintptr_t>chunk % CACHE_LINE, chunk + CHUNK_SIZE
    return 0


cdef int put_back(Pool* pool, Block* block) except -1 nogil:
    """If it is in the table, `forget_free_blocks` must follow."""
    block.state = FREE
    if IS_CHECKED_BUILD:
        memset(data_of(block), POISON, pool.block_size - HEADER_SIZE)
    return push(&pool.free_blocks, <int64_t>block)


cdef int add_block(Pool* pool, Block* block) except -1 nogil:
    if 2 * pool.count >= <int64_t>1 << pool.table_bits:
        rebuild_table(pool, pool.table_bits + 2)
    block.state = HELD
    insert(pool, block)
    store_relaxed(&pool.count, pool.count + 1)  # it is read without the lock, as a hint
    return 0


cdef int forget_free_blocks(Pool* pool) except -1 nogil:
    """Take out of the table those that were put back, and clear the others' marks."""
    pool.count = count_slots(pool) - length(&pool.free_blocks)
    return rebuild_table(pool, pool.table_bits)


cdef int rebuild_table(Pool* pool, int bits) except -1 nogil:
    cdef int64_t size = <int64_t>1 << bits, slot
    cdef Block* block
    if size > pool.table_capacity:
        pool.table = <Bucket*>resized(pool.table, size * sizeof(Bucket))
        pool.table_capacity = size
    pool.table_bits = bits
    memset(pool.table, 0, size * sizeof(Bucket))
    for slot in range(count_slots(pool)):
        block = block_in(pool, slot)
        if block.state != FREE:
            block.state = HELD
            insert(pool, block)
    return 0


cdef inline void insert(Pool* pool, Block* block) noexcept nogil:
    bucket_for(pool, block.place)[0] = Bucket(key_of(block.place), block)
