"""The likelihood against SciPy, the sampler's invariants, and the kernels' doors."""

from contextlib import suppress

import numpy as np
import pytest
from scipy.special import gammaln

from timeline._ext.corpus import Corpus
from timeline._ext.likelihood import log_likelihoods
from timeline._ext.multilevel import MultilevelSampler
from timeline._ext.sampler import Sampler


def random_corpus(seed, n_posts=200, longest=12, n_words=300):
    random = np.random.default_rng(seed)
    offsets = np.cumsum([0, *random.integers(1, longest + 1, n_posts)])
    users, weeks = np.divmod(np.sort(random.integers(0, n_posts // 4 + 1, n_posts)), n_posts // 16 + 1)
    words = random.zipf(1.2, offsets[-1]) % n_words
    return {
        "offsets": offsets,
        "words": words,
        "users": users,
        "weeks": weeks,
        "prior": random.uniform(0.01, 2, n_words),
    }


def counts_by_post(data):
    posts = np.split(data["words"], data["offsets"][1:-1])
    return np.array([np.bincount(post, minlength=len(data["prior"])) for post in posts])


def log_marginal(counts, prior):
    by_word = (gammaln(counts + prior) - gammaln(prior)).sum(axis=-1)
    return by_word + gammaln(prior.sum()) - gammaln(counts.sum(axis=-1) + prior.sum())


@pytest.mark.parametrize("longest", [1, 12, 24, 25, 49, 50_000])
@pytest.mark.parametrize("seed", range(3))
def test_the_likelihood_agrees_with_gammaln(seed, longest):
    data = random_corpus(seed, n_posts=30, longest=longest, n_words=2000)
    topics, counts = np.arange(30) % 5, counts_by_post(data)
    for post in (0, 13, 29):
        others = np.array([counts[(topics == k) & (np.arange(30) != post)].sum(axis=0) for k in range(6)])
        expected = log_marginal(others + counts[post], data["prior"]) - log_marginal(others, data["prior"])
        assert log_likelihoods(Corpus(**data), topics, post) == pytest.approx(expected, rel=1e-9, abs=1e-8)


SAMPLERS = {
    "candidates": lambda corpus, seed, n: Sampler(corpus, seed, np.arange(n), [3] * n),
    "all-topics": lambda corpus, seed, n: Sampler(corpus, seed, [-1] * n, [-1] * n, slots=0),
    "multilevel": lambda corpus, seed, n: MultilevelSampler(corpus, seed),
}


@pytest.mark.parametrize("name", SAMPLERS)
@pytest.mark.parametrize(("n_posts", "longest"), [(1, 3), (2, 1), (400, 10), (150, 80)])
def test_the_running_log_likelihood_is_that_of_the_assignment(name, n_posts, longest):
    """It is kept by differences, so it comes out right only if every count has."""
    data = random_corpus(n_posts, n_posts, longest)
    sampler, counts = SAMPLERS[name](Corpus(**data), 0, n_posts), counts_by_post(data)
    for _ in range(25):
        sampler.sweep(record=True)
    by_topic = np.array([counts[sampler.topics == topic].sum(axis=0) for topic in set(sampler.topics)])
    assert sampler.log_likelihood == pytest.approx(log_marginal(by_topic, data["prior"]).sum())
    assert sampler.type_scores.sum(axis=1) == pytest.approx(25, rel=1e-4)


@pytest.mark.parametrize("name", SAMPLERS)
def test_a_seed_repeats_and_another_differs(name):
    def run(seed):
        sampler = SAMPLERS[name](Corpus(**random_corpus(0)), seed, 200)
        for _ in range(3):
            sampler.sweep()
        return sampler.topics.tolist(), sampler.types.tolist()

    assert run(1) == run(1) != run(2)


GOOD = {"offsets": [0, 2, 3], "words": [0, 1, 1], "users": [0, 1], "weeks": [0, 0], "prior": [1.0, 1.0]}


@pytest.mark.parametrize(
    "change",
    [
        {"offsets": []},
        {"offsets": [0]},
        {"offsets": [0, 3, 3]},
        {"offsets": [1, 2, 3]},
        {"offsets": [0, 2, 4]},
        {"words": [0, 1, 2]},
        {"words": [0, -1, 1]},
        {"words": [0, 2**32, 1]},
        {"words": [0.5, 1, 1]},
        {"words": [[0, 1, 1]]},
        {"users": [1, 0]},
        {"users": [0]},
        {"users": [0, 0], "weeks": [1, 0]},
        {"weeks": None},
        {"prior": [1, np.nan]},
        {"prior": [1, 0]},
    ],
    ids=str,
)
def test_a_bad_corpus_is_refused(change):
    with pytest.raises(ValueError, match="must"):
        Corpus(**GOOD | change)


@pytest.mark.parametrize(
    "change",
    [
        {"corpus": None},
        {"topics": [0]},
        {"topics": [0, 2]},
        {"topics": [0, -1]},
        {"types": [3, 4]},
        {"n_fixed": 2},
        {"n_fixed": -1},
        {"n_fixed": 1},
        {"eta": (0, 0, 0, 0)},
        {"eta": (1, 1)},
        {"concentrations": (1, 1, 1, np.nan)},
        {"slots": 65},
        {"slots": -1},
    ],
    ids=str,
)
def test_bad_settings_are_refused(change):
    with pytest.raises((ValueError, TypeError, IndexError)):
        Sampler(**{"corpus": Corpus(**GOOD), "seed": 0, "topics": [0, 1], "types": [3, 3]} | change)


@pytest.mark.parametrize("base", Sampler.__mro__[1:-1])
def test_a_bare_chain_is_refused(base):
    for use in (lambda chain: chain.sweep(), lambda chain: chain.topics, lambda chain: chain.log_likelihood):
        with pytest.raises(TypeError):
            use(base())


def test_the_corpus_is_a_copy():
    data = {name: np.array(values, np.int32) for name, values in GOOD.items()}
    corpus = Corpus(**data)
    before = log_likelihoods(corpus, [0, 0], 0)
    data["words"][:] = data["offsets"][:] = 10**9
    assert np.array_equal(log_likelihoods(corpus, [0, 0], 0), before)


def test_extreme_settings_keep_the_state_valid():
    random, ran = np.random.default_rng(0), 0
    for seed in range(300):
        n = int(random.integers(1, 30))
        data = random_corpus(
            seed, n, longest=int(random.choice([1, 5, 60])), n_words=int(random.choice([1, 50]))
        )
        data["prior"][:] = random.choice([1e-9, 1, 1e6])
        types = random.integers(-1, 4, n)
        with suppress(ValueError):
            sampler = Sampler(
                Corpus(**data),
                seed,
                np.where(types < 0, -1, random.integers(0, n, n)),
                types,
                eta=random.choice([0, 1e-8, 1e8], 4).tolist(),
                concentrations=random.choice([1e-8, 1, 1e8], 4).tolist(),
                fixed_concentrations=seed % 2,
                slots=int(random.choice([0, 1, 64])),
            )
            for _ in range(5):
                sampler.sweep()
            assert (
                set(sampler.types) <= {0, 1, 2, 3} and 0 <= sampler.topics.min() <= sampler.topics.max() <= n
            )
            ran += 1
    assert ran > 250
