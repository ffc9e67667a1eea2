"""Maximum-weight bipartite matching, by augmenting along the path of best gain.

The rows, taken to be the shorter side, join one at a time. Each taken column has a price, its
potential, which keeps every step of a path from gaining, so Dijkstra's search finds the best path.
A free column costs nothing and ends a path. So the search runs over the taken columns alone, and a row
need only know its best free column, which it finds again from the maxima of blocks of columns.
"""

cimport numpy as cnp
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY, sqrt
from libc.stdlib cimport free, malloc

cnp.import_array()

cdef enum:
    LARGEST_BLOCK = 128
    NOBODY = -1
    UNKNOWN = -2
    WORK_BETWEEN_SIGNAL_CHECKS = 50000000

cdef struct Row:
    Py_ssize_t column
    Py_ssize_t best_free  # NOBODY once no free column has a positive weight.
    double bound  # Its weight, which no free column exceeds even after it has been taken.

cdef struct Label:
    # A taken column, and what the best known path loses in claiming it.
    Py_ssize_t column
    double price
    double loss

cdef struct Visit:
    # A row that the search has reached, and what the path has lost once the row gives up its column.
    Py_ssize_t row
    double loss
    Label held

cdef struct State:
    const char *weights  # Not a memoryview: making one takes as long as matching ten rows.
    Py_ssize_t n_rows
    Py_ssize_t n_columns
    Py_ssize_t row_stride
    Py_ssize_t column_stride
    Py_ssize_t block_size
    Py_ssize_t n_blocks
    Py_ssize_t n_taken
    Py_ssize_t work
    double *block_maxima  # By row and block: no free column of the block weighs more.
    Py_ssize_t *owner
    Row *rows
    Label *labels
    Visit *visits


cdef inline double weight(State *state, Py_ssize_t row, Py_ssize_t column) noexcept nogil:
    return (<const double *> (state.weights + row * state.row_stride + column * state.column_stride))[0]


cdef inline double larger(double a, double b) noexcept nogil:
    return a if a > b else b


cdef bint find_block_maxima(State *state) noexcept nogil:
    """Return whether every weight is usable: neither NaN nor +inf."""
    cdef Py_ssize_t block, row, column, stop
    cdef double even, odd, a, b
    for block in range(state.n_blocks):
        stop = min((block + 1) * state.block_size, state.n_columns)
        for row in range(state.n_rows):
            # Two running maxima, so that one comparison need not wait for the last.
            column = block * state.block_size
            a = weight(state, row, stop - 1)
            if a != a:
                return False
            even, odd = a, 0
            while column + 1 < stop:
                a, b = weight(state, row, column), weight(state, row, column + 1)
                if a != a or b != b:
                    return False
                even, odd = larger(even, a), larger(odd, b)
                column += 2
            even = larger(even, odd)
            if even == INFINITY:
                return False
            state.block_maxima[row * state.n_blocks + block] = even
    return True


cdef inline Py_ssize_t best_free_column(State *state, Py_ssize_t row) noexcept nogil:
    cdef Py_ssize_t block, best_block, first, column, best = state.rows[row].best_free
    cdef double bound, runner_up, heaviest
    cdef double *maxima = state.block_maxima + row * state.n_blocks
    if best == NOBODY or (best != UNKNOWN and state.owner[best] == NOBODY):
        return best
    while True:
        best, best_block, bound, runner_up, heaviest = NOBODY, 0, 0, 0, 0
        for block in range(state.n_blocks):
            runner_up = larger(runner_up, maxima[block] if maxima[block] < bound else bound)
            if maxima[block] > bound:
                best_block, bound = block, maxima[block]
        if bound > 0:
            first = best_block * state.block_size
            for column in range(first, min(first + state.block_size, state.n_columns)):
                if state.owner[column] == NOBODY and weight(state, row, column) > heaviest:
                    best, heaviest = column, weight(state, row, column)
            maxima[best_block] = heaviest
        if heaviest >= runner_up:
            state.rows[row].best_free, state.rows[row].bound = best, heaviest
            return best


cdef inline Py_ssize_t relax(
    State *state, Py_ssize_t n_open, Py_ssize_t row, double lost, double limit
) noexcept nogil:
    """Offer each open column a path through `row`. Return the one that loses least, if less than `limit`."""
    cdef Py_ssize_t index, nearest = NOBODY
    cdef Label *labels = state.labels
    cdef double loss
    for index in range(n_open):
        loss = lost + (labels[index].price - weight(state, row, labels[index].column))
        loss = loss if loss < labels[index].loss else labels[index].loss
        labels[index].loss = loss
        if loss < limit:
            nearest, limit = index, loss
    return nearest


cdef void add_row(State *state, Py_ssize_t row) noexcept nogil:
    """Find the best path from a new row to a free column, or to a row that goes without, and augment."""
    cdef Py_ssize_t index, column, last = 0, last_column = NOBODY, n_visits = 0, n_open = state.n_taken
    cdef double ending, lost = 0, least = INFINITY
    cdef Label *labels = state.labels
    cdef Visit *visits = state.visits
    cdef Label held
    while True:
        visits[n_visits].row, visits[n_visits].loss = row, lost
        if lost - state.rows[row].bound < least:
            column = best_free_column(state, row)
            ending = lost - state.rows[row].bound
            if ending < least:
                least, last, last_column = ending, n_visits, column
        n_visits += 1
        index = relax(state, n_open, row, lost, least)
        state.work += n_open
        if index == NOBODY:
            break
        held = labels[index]
        visits[n_visits].held = held
        n_open -= 1
        labels[index] = labels[n_open]
        row = state.owner[held.column]
        lost = held.loss + (weight(state, row, held.column) - held.price)

    for index in range(1, n_visits):
        held = visits[index].held
        labels[n_open + index - 1] = Label(held.column, held.price + larger(least - held.loss, 0), 0)
    if last_column != NOBODY:
        labels[state.n_taken] = Label(last_column, 0, 0)
        state.n_taken += 1
    for index in range(state.n_taken):
        labels[index].loss = INFINITY
    augment(state, last, last_column)


cdef void augment(State *state, Py_ssize_t step, Py_ssize_t column) noexcept nogil:
    """Give `column` to the row visited at `step`, and pass each freed column back along the path."""
    cdef Visit *visits = state.visits
    cdef Label held
    while True:
        state.rows[visits[step].row].column = column
        if column != NOBODY:
            state.owner[column] = visits[step].row
        if step == 0:
            return
        held = visits[step].held
        column = held.column
        # Finding the row that made the offer again is cheaper than noting it in the inner loop.
        step -= 1
        while step > 0:
            if visits[step].loss + (held.price - weight(state, visits[step].row, column)) == held.loss:
                break
            step -= 1


cdef int solve(State *state) except -1 nogil:
    cdef Py_ssize_t row, column
    if not find_block_maxima(state):
        with gil:
            raise ValueError("weights must not hold NaN or +inf")
    for column in range(state.n_columns):
        state.owner[column] = NOBODY
    for row in range(state.n_rows):
        state.rows[row] = Row(NOBODY, UNKNOWN, INFINITY)
        add_row(state, row)
        if state.work > WORK_BETWEEN_SIGNAL_CHECKS:
            state.work = 0
            with gil:
                PyErr_CheckSignals()
    return 0


cdef tuple list_pairs(State *state, Py_ssize_t n_rows, bint transposed):
    cdef cnp.npy_intp n_pairs = state.n_taken
    cdef cnp.ndarray rows = cnp.PyArray_EMPTY(1, &n_pairs, cnp.NPY_INTP, 0)
    cdef cnp.ndarray columns = cnp.PyArray_EMPTY(1, &n_pairs, cnp.NPY_INTP, 0)
    cdef Py_ssize_t row, column, pair = 0
    for row in range(n_rows):
        column = state.owner[row] if transposed else state.rows[row].column
        if column != NOBODY:
            (<cnp.npy_intp *> cnp.PyArray_DATA(rows))[pair] = row
            (<cnp.npy_intp *> cnp.PyArray_DATA(columns))[pair] = column
            pair += 1
    return rows, columns


def match(array):
    """Return the rows, ascending, and the columns of a heaviest matching of a matrix of real numbers."""
    cdef cnp.ndarray matrix = cnp.PyArray_FROM_O(array)
    if matrix.ndim != 2:
        raise ValueError(f"weights must have 2 dimensions, not {matrix.ndim}")
    if not (cnp.PyArray_ISFLOAT(matrix) or cnp.PyArray_ISINTEGER(matrix) or cnp.PyArray_ISBOOL(matrix)):
        raise ValueError(f"weights must be real numbers, not {matrix.dtype}")
    matrix = cnp.PyArray_FROM_OTF(matrix, cnp.NPY_DOUBLE, cnp.NPY_ARRAY_ALIGNED | cnp.NPY_ARRAY_FORCECAST)

    cdef int shorter = matrix.shape[0] > matrix.shape[1]
    cdef State state
    state.weights = <const char *> cnp.PyArray_DATA(matrix)
    state.n_rows, state.row_stride = matrix.shape[shorter], matrix.strides[shorter]
    state.n_columns, state.column_stride = matrix.shape[1 - shorter], matrix.strides[1 - shorter]
    state.n_taken = state.work = 0
    if state.n_rows == 0:
        return list_pairs(&state, 0, False)
    state.block_size = min(1 + <Py_ssize_t> sqrt(state.n_columns), LARGEST_BLOCK)
    state.n_blocks = 1 + (state.n_columns - 1) // state.block_size

    state.block_maxima = <double *> malloc(state.n_rows * state.n_blocks * sizeof(double))
    state.owner = <Py_ssize_t *> malloc(state.n_columns * sizeof(Py_ssize_t))
    state.rows = <Row *> malloc(state.n_rows * sizeof(Row))
    state.labels = <Label *> malloc(state.n_rows * sizeof(Label))
    state.visits = <Visit *> malloc(state.n_rows * sizeof(Visit))
    try:
        if not (state.block_maxima and state.owner and state.rows and state.labels and state.visits):
            raise MemoryError
        with nogil:
            solve(&state)
        return list_pairs(&state, matrix.shape[0], shorter)
    finally:
        free(state.block_maxima)
        free(state.owner)
        free(state.rows)
        free(state.labels)
        free(state.visits)
