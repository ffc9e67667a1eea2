"""The errors that users are meant to see."""


class InputError(ValueError):
    """Input or a setting that cannot be used. The message is one line that names the cause.

    Examples
    --------
    >>> try:
    ...     tl.read_posts("missing.jsonl")
    ... except tl.InputError as error:
    ...     print("missing.jsonl" in str(error))
    True
    """


class NoRecords(InputError):
    """The input could be read, but held nothing to keep."""


class NotFittedError(ValueError, AttributeError):
    """A model was used before ``fit``.

    Examples
    --------
    >>> tl.PeopleModel().timeline("ada")
    Traceback (most recent call last):
    timeline.errors.NotFittedError: this PeopleModel is not fitted yet: call fit(posts) first
    """
