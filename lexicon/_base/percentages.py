"""Shares as people read them."""

_MOST_DECIMALS = 2  # Files give shares to four places.


def percent(share: float, decimals: int = 0) -> str:
    """A small one gets the decimals that keep it from reading as none."""
    least = 0 if share >= 0.0995 or not share else 1 if share >= 0.0005 else _MOST_DECIMALS
    return f"{share:.{max(decimals, least)}%}"


def told_apart(share: float, other: float) -> tuple[str, str]:
    """With as many decimals as it takes to show that they differ."""
    decimals = next(
        (
            d
            for d in range(_MOST_DECIMALS)
            if float(percent(share, d)[:-1]) != float(percent(other, d)[:-1])
        ),
        _MOST_DECIMALS,
    )
    return percent(share, decimals), percent(other, decimals)
