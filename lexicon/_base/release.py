from functools import cache


@cache
def release() -> str:
    from importlib import metadata

    return metadata.version("lexicon-toolkit")
