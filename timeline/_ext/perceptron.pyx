"""A structured averaged perceptron (Collins, 2002) that labels tokens with one of 16 labels.

A template (trait, place, trait, place) pairs two traits of tokens at most two places away, and its
feature is their hash. Trait -1 is the text's style of capitals. Scores are 16-bit, so that all the labels
fit in two vector registers and every machine gives the same answer.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from timeline._ext.viterbi cimport FORBIDDEN, LABELS, Moves, Scores, add, combine, lay_out, viterbi

import numpy as np

cdef enum:
    REACH = 2
    PLACES = 2 * REACH + 1
    # Together these keep every sum within 16 bits.
    MOST_TEMPLATES = 64
    LARGEST_WEIGHT = 127


cdef inline uint32_t feature(Py_ssize_t template, uint32_t one, uint32_t other) noexcept nogil:
    cdef uint64_t mixed = ((<uint64_t>one << 32 | other) + <uint64_t>template * 0xD6E8FEB86659FD93ULL)
    return <uint32_t>(((mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15ULL) >> 32)


cdef Py_ssize_t longest_row(const int64_t[::1] offsets, Py_ssize_t count) except -1:
    sizes = np.diff(offsets)
    if not offsets.shape[0] or offsets[0] or offsets[offsets.shape[0] - 1] != count or (sizes < 0).any():
        raise ValueError("offsets must rise from 0 to the number of tokens")
    return sizes.max(initial=1)


cdef int check_range(values, low, high, str name) except -1:
    values = np.asarray(values)
    if values.size and not low <= values.min() <= values.max() <= high:
        raise ValueError(f"{name} must lie between {low} and {high}")
    return 0


@cython.final
cdef class Batch:
    """Tokens and their templates. The last row of `traits` stands for the world beyond a text's ends."""

    cdef const int64_t[::1] offsets
    cdef const int32_t[::1] form
    cdef const uint32_t[:, ::1] traits
    cdef const uint8_t[::1] styles
    cdef const int32_t[:, ::1] templates
    cdef Py_ssize_t longest

    def __cinit__(
        self, const int64_t[::1] offsets not None, const int32_t[::1] form not None,
        const uint32_t[:, ::1] traits not None, const uint8_t[::1] styles not None,
        const int32_t[:, ::1] templates not None,
    ):
        self.longest = longest_row(offsets, form.shape[0])
        if styles.shape[0] != offsets.shape[0] - 1 or not traits.shape[0]:
            raise ValueError("each text needs a style, and the traits a last row")
        if templates.shape[1] != 4 or templates.shape[0] > MOST_TEMPLATES:
            raise ValueError("templates must be at most 64 rows of 4")
        columns = np.asarray(templates).T
        check_range(form, 0, traits.shape[0] - 1, "forms")
        check_range(columns[0], 0, traits.shape[1] - 1, "traits")
        check_range(columns[2], -1, traits.shape[1] - 1, "traits")
        check_range(columns[1::2], -<int>REACH, REACH, "places")
        self.offsets, self.form, self.traits = offsets, form, traits
        self.styles, self.templates = styles, templates

    cdef inline void look_around(self, Py_ssize_t row, Py_ssize_t token, Py_ssize_t* window) noexcept nogil:
        cdef Py_ssize_t place, i
        cdef bint inside
        for place in range(PLACES):
            i = token + place - REACH
            inside = self.offsets[row] <= i < self.offsets[row + 1]
            window[place] = self.form[i] if inside else self.traits.shape[0] - 1

    cdef inline uint32_t key(self, Py_ssize_t template, Py_ssize_t* window, uint8_t style) noexcept nogil:
        cdef const int32_t* t = &self.templates[template, 0]
        cdef uint32_t other = style if t[2] < 0 else self.traits[window[t[3] + REACH], t[2]]
        return feature(template, self.traits[window[t[1] + REACH], t[0]], other)

    def features(self):
        """The key of each token's feature under each template."""
        cdef uint32_t[:, ::1] keys = np.empty((self.form.shape[0], self.templates.shape[0]), np.uint32)
        cdef Py_ssize_t window[PLACES]
        cdef Py_ssize_t row, token, template
        with nogil:
            for row in range(self.styles.shape[0]):
                for token in range(self.offsets[row], self.offsets[row + 1]):
                    self.look_around(row, token, window)
                    for template in range(keys.shape[1]):
                        keys[token, template] = self.key(template, window, self.styles[row])
        return np.asarray(keys)


@cython.final
cdef class Model:
    """Weights for each feature's key, and for each label that follows another."""

    cdef uint64_t[::1] slots  # The key, then its row of weights. Row 0 holds zeros.
    cdef const int8_t[:, ::1] weights
    cdef Moves moves

    def __cinit__(
        self, const uint32_t[::1] keys not None, const int8_t[:, ::1] weights not None,
        const int8_t[:, ::1] transitions not None,
    ):
        if np.shape(weights) != (keys.shape[0], LABELS) or np.shape(transitions) != (LABELS, LABELS):
            raise ValueError("each key and each label needs 16 weights")
        self.weights = np.pad(weights, [(1, 0), (0, 0)])
        lay_out(&self.moves, &transitions[0, 0])
        self.slots = np.zeros(2 << int(2 * keys.shape[0]).bit_length(), np.uint64)
        cdef Py_ssize_t row
        for row in range(keys.shape[0]):
            self.slots[self.find(keys[row])] = <uint64_t>keys[row] << 32 | <uint64_t>(row + 1)

    cdef inline Py_ssize_t find(self, uint32_t key) noexcept nogil:
        cdef Py_ssize_t mask = self.slots.shape[0] - 1, slot = key & mask
        while self.slots[slot] and self.slots[slot] >> 32 != key:
            slot = (slot + 1) & mask
        return slot

    cdef inline const int8_t* weights_of(self, uint32_t key) noexcept nogil:
        return &self.weights[<uint32_t>self.slots[self.find(key)], 0]

    def predict(self, Batch batch not None):
        """The best label for each token."""
        templates = np.asarray(batch.templates)
        one_form = (templates[:, 1] == templates[:, 3]) & (templates[:, 2] >= 0)
        cdef Py_ssize_t[::1] singles = np.flatnonzero(one_form), pairs = np.flatnonzero(~one_form)
        cdef int16_t[:, :, ::1] by_form = np.zeros((batch.traits.shape[0], PLACES, LABELS), np.int16)
        cdef int16_t[:, ::1] by_token = np.empty((batch.longest, LABELS), np.int16)
        cdef uint8_t[::1] labels = np.empty(batch.form.shape[0], np.uint8)
        cdef Py_ssize_t window[PLACES]
        cdef Py_ssize_t form, row, token, start, size, i, place
        cdef Scores scores
        with nogil:
            # What a form says of the token at each place is summed once, however often the form occurs.
            for form in range(by_form.shape[0]):
                for place in range(PLACES):
                    window[place] = form
                for i in range(singles.shape[0]):
                    place = batch.templates[singles[i], 1] + REACH
                    add(<Scores*>&by_form[form, place, 0], self.weights_of(batch.key(singles[i], window, 0)))
            for row in range(batch.styles.shape[0]):
                start = batch.offsets[row]
                for token in range(start, batch.offsets[row + 1]):
                    batch.look_around(row, token, window)
                    memset(&scores, 0, sizeof(Scores))
                    for place in range(PLACES):
                        combine(&scores, <const Scores*>&by_form[window[place], place, 0])
                    for i in range(pairs.shape[0]):
                        add(&scores, self.weights_of(batch.key(pairs[i], window, batch.styles[row])))
                    memcpy(&by_token[token - start, 0], &scores, sizeof(Scores))
                size = batch.offsets[row + 1] - start
                if size:
                    viterbi(<Scores*>&by_token[0, 0], size, &self.moves, &labels[start])
                if row % 65536 == 65535:
                    with gil:
                        PyErr_CheckSignals()
        return np.asarray(labels)


cdef inline void nudge(int8_t* weight, int64_t* lag, int step, int64_t clock) noexcept nogil:
    if abs(weight[0] + step) <= LARGEST_WEIGHT:
        weight[0] += step
        lag[0] += step * clock


def learn(
    const int64_t[::1] offsets not None, const int32_t[:, ::1] features not None,
    const uint16_t[::1] allowed not None, const int64_t[::1] order not None,
    int8_t[:, ::1] weights not None, int64_t[:, ::1] lags not None, int64_t clock, uint8_t margin,
):
    """Pass over the texts in `order`, and return the clock, which counts them.

    `features` holds rows of `weights`, or -1 for none; the first 16 rows are the transitions. A token's
    bits in `allowed` are the labels that may be right, and these must win by `margin`. The mean of the
    weights over time is `weights - lags / clock`.
    """
    cdef Py_ssize_t longest = longest_row(offsets, features.shape[0])
    if allowed.shape[0] != features.shape[0] or features.shape[1] > MOST_TEMPLATES:
        raise ValueError("each token needs its allowed labels and at most 64 features")
    if np.shape(weights) != np.shape(lags) or weights.shape[0] < LABELS or weights.shape[1] != LABELS:
        raise ValueError("weights and lags must be the same 16 or more rows of 16")
    check_range(features, -1, weights.shape[0] - 1, "features")
    check_range(order, 0, offsets.shape[0] - 2, "order")
    cdef int16_t[:, :, ::1] scores = np.empty((2, longest, LABELS), np.int16)
    cdef uint8_t[:, ::1] paths = np.empty((2, longest), np.uint8)
    cdef Py_ssize_t turn, start, size, i, j, label, side, row
    cdef Scores total
    cdef Moves moves
    cdef bint right
    with nogil:
        for turn in range(order.shape[0]):
            start = offsets[order[turn]]
            size = offsets[order[turn] + 1] - start
            for i in range(size):
                memset(&total, 0, sizeof(Scores))
                for j in range(features.shape[1]):
                    if features[start + i, j] >= 0:
                        add(&total, &weights[features[start + i, j], 0])
                for label in range(LABELS):
                    right = allowed[start + i] >> label & 1
                    scores[0, i, label] = total.of[label] if right else FORBIDDEN
                    scores[1, i, label] = total.of[label] + (0 if right else margin)
            lay_out(&moves, &weights[0, 0])
            for side in range(2):
                viterbi(<Scores*>&scores[side, 0, 0], size, &moves, &paths[side, 0])
            # Towards the best allowed path, and away from the best path of all.
            for i in range(size):
                for side in range(2):
                    label = paths[side, i]
                    if i and (paths[0, i] != paths[1, i] or paths[0, i - 1] != paths[1, i - 1]):
                        row = paths[side, i - 1]
                        nudge(&weights[row, label], &lags[row, label], 1 - 2 * side, clock)
                    for j in range(features.shape[1] if paths[0, i] != paths[1, i] else 0):
                        row = features[start + i, j]
                        if row >= 0:
                            nudge(&weights[row, label], &lags[row, label], 1 - 2 * side, clock)
            clock += 1
    return clock
