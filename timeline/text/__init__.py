"""From texts to arrays: tokens, tags, terms, entities, sentences and dates.

Every function takes a batch of texts, runs in linear time and may be called from several threads.
"""
