"""The stages that several commands need for a frame of categories."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from lexicon._base.arguments import ArgumentError
from lexicon._engines.loaded import LoadedModel
from lexicon._grouping.categories.given import CodedLike, FrameLike

if TYPE_CHECKING:
    from lexicon._grouping.categories.coders import Scheme
    from lexicon._grouping.categories.theming import CategoryThemes
    from lexicon._spool.spool import Resources, Spool


def scheme_of(
    categories: FrameLike | None, coded: CodedLike | None, model: LoadedModel, encoding: str | None
) -> Scheme | None:
    if categories is None:
        if coded is not None:
            raise ArgumentError("`coded` goes with the frame that was coded by; add `categories`")
        return None
    from lexicon._grouping.categories.coders import Scheme

    return Scheme.of(categories, coded, model, encoding)


def paths_of(scheme: Scheme | None) -> list[Path]:
    return scheme.paths if scheme else []


def themes_of(scheme: Scheme | None, spool: Spool, resources: Resources) -> CategoryThemes | None:
    if not scheme:
        return None
    from lexicon._grouping.categories.theming import CategoryThemes

    return CategoryThemes.of(scheme, spool, resources)
