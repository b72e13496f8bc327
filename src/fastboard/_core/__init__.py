"""The compiled core. Each folder may use only those listed after it.

searches/  what is asked: least costs, routes and maps, written once for every kernel
kernels/   how one level of a search is settled, in blocks that are held only while needed
boards/    the cells of a block, from an array or from a seed
vectors/   the operations of each instruction set
runtime/   memory, threads and the system; it knows nothing of boards
"""
