"""What the samplers share: each post's type and topic, a random stream, and the face that Python sees."""

from cpython.pycapsule cimport PyCapsule_GetPointer

import numpy as np


cdef class Chain:
    """A Markov chain over a corpus. Subclasses call `open`, and define `_sweep`."""

    cdef int open(self, Corpus corpus, object seed, Py_ssize_t n_topics) except -1:
        self.corpus, self.likelihood = corpus, Likelihood(corpus, n_topics)
        self.bit_generator = np.random.SFC64(seed)
        self.random = <bitgen_t*>PyCapsule_GetPointer(self.bit_generator.capsule, "BitGenerator")
        self.type_sums = np.zeros((corpus.n_posts, 4), dtype=np.float32)
        return 0

    def sweep(self, bint record=False):
        """Update every post once. `record` adds this sweep to `type_scores`."""
        with self._opened().bit_generator.lock:
            self.recording = record
            self._sweep()
            self.likelihood.topic_words.check_memory()

    cdef int _sweep(self) except -1:
        raise NotImplementedError

    cdef int32_t draw_type(self, int32_t post, const double* weights) noexcept nogil:
        cdef double[4] cumulative
        cdef double total = 0
        cdef int32_t kind
        for kind in range(4):
            total += weights[kind]
            cumulative[kind] = total
        if self.recording and total > 0:
            for kind in range(4):
                self.type_sums[post, kind] += weights[kind] / total
        return choose(self.random, cumulative, 4)

    @property
    def topics(self):
        return np.array(self._opened().topic_of)

    @property
    def types(self):
        return np.array(self._opened().type_of)

    @property
    def type_scores(self):
        """Each post's chance of each type, summed over the recorded sweeps."""
        return np.array(self._opened().type_sums)

    @property
    def log_likelihood(self):
        return self._opened().likelihood.total

    cdef Chain _opened(self):
        if self.corpus is None:
            raise TypeError("a chain is no use without its sampler")
        return self
