"""A whole dictionary in the table formats."""

import json
from io import BytesIO

from lexicon._dictionary.dictionary import Dictionary
from lexicon._exchange.conversion import Conversion
from lexicon._output.tables import writer_of


def to_table(kind: str, dictionary: Dictionary) -> Conversion:
    table, content = dictionary._table(), BytesIO()
    metadata = {"lexicon": json.dumps(dictionary.record)}
    with writer_of(kind, content, table.names, metadata=metadata) as write:
        write(table.columns)
    losses = [] if kind == "parquet" else ["the record of how it was made"]
    return Conversion(content.getvalue(), {t: e.score for t, e in dictionary.items()}, losses)
