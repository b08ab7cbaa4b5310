import json
from typing import Any

import click

import lexicon
from lexicon._base.visible import visible
from lexicon._cli import options
from lexicon._cli.terminal import say, table


def _number(value: float | None, style: str = ".3f") -> str:
    return "-" if value is None else format(value, style)


def _with_interval(figures: dict[str, Any], name: str) -> str:
    bounds = figures.get(f"{name}_interval")
    return _number(figures[name]) + (
        " (95% interval: {:.3f} to {:.3f})".format(*bounds) if bounds else ""
    )


def _document_tables(figures: dict[str, Any]) -> list[str]:
    low, high = figures["accuracy_interval"]
    rows = [
        ["Documents", f"{figures['documents']:,}"],
        ["Accuracy", f"{figures['accuracy']:.1%} (95% interval: {low:.1%} to {high:.1%})"],
        ["Majority baseline", f"{figures['majority_baseline']:.1%}"],
        ["Macro F1", _with_interval(figures, "macro_f1")],
        ["AUC", _with_interval(figures, "auc")],
    ]
    if "coverage" in figures:
        rows.append(["Coverage", f"{figures['coverage']:.1%} of the documents have a match"])
    return [table(rows, "<<"), _confusion_table(figures["confusion"])]


def _confusion_table(confusion: dict[str, dict[str, int]]) -> str:
    matrix = [["", *(f"said {side}" for side in confusion["positive"])]]
    matrix += [[f"is {side}", *(f"{n:,}" for n in row.values())] for side, row in confusion.items()]
    return table(matrix, "<>>>")


def _three_way_table(figures: dict[str, Any]) -> str:
    heading = (
        f"With the neutral documents, by polarity: {figures['documents']:,} documents, accuracy "
        f"{figures['accuracy']:.1%}, macro F1 {figures['macro_f1']:.3f}"
    )
    return f"{heading}\n{_confusion_table(figures['confusion'])}"


def _gold_table(golds: dict[str, dict[str, Any]]) -> str:
    rows = [["Gold list", "Terms", "Shared", "AUC", "Same sign", "Kendall's τ"]]
    rows += [
        [
            visible(name),
            f"{g['terms']:,}",
            f"{g['shared']:,}",
            _number(g["auc"]),
            _number(g["sign"], ".1%"),
            _number(g["tau"]),
        ]
        for name, g in golds.items()
    ]
    return table(rows, "<>>>>>")


def _paired_table(test: dict[str, Any]) -> str:
    low, high = test["auc_difference_interval"]
    rows = [
        ["Against the other", "Its figure", "Our lead", "p", ""],
        [
            "AUC",
            _number(test["auc"]),
            f"{test['auc_difference']:+.3f}",
            f"{test['auc_p']:.2g}",
            f"(95% interval: {low:+.3f} to {high:+.3f})",
        ],
        [
            "Accuracy",
            f"{test['accuracy']:.1%}",
            f"{test['accuracy_difference']:+.1%}",
            f"{test['accuracy_p']:.2g}",
            "",
        ],
    ]
    return table(rows, "<>>><")


def _stability_table(found: dict[str, Any]) -> str:
    rows = [
        ["Terms that are polar in either half", f"{found['polar_terms']:,}"],
        ["In the other half too", _number(found["recurring"], ".1%")],
        ["Polar there, on the same side", _number(found["same_polarity"], ".1%")],
        ["Of those in both: the same sign", _number(found["same_sign"], ".1%")],
        ["Of those in both: correlation", _number(found["correlation"])],
    ]
    return table(rows, "<>")


def _coders_table(found: dict[str, Any]) -> str:
    rows = [
        ["Coding sheets", f"{found['terms']:,} terms, rated by {found['people']}"],
        ["Ratings with our polarity", _number(found["same_polarity"], ".1%")],
        ["Pairs of people who agree", _number(found["agreement"], ".1%")],
        ["Krippendorff's α", _number(found["alpha"])],
    ]
    return table(rows, "<<")


def _category_table(found: dict[str, dict[str, Any]]) -> str:
    from lexicon._evaluation.accuracy import CategoryAccuracy, macro_f1, weak_ones

    def share(figures: dict[str, Any], name: str) -> str:
        bounds = " ({:.0%} to {:.0%})".format(*figures[f"{name}_interval"])
        return "-" if figures[name] is None else f"{figures[name]:.0%}{bounds}"

    rows = [["Category", "Coded", "Found", "Precision", "Recall", "F1"]]
    rows += (
        [
            visible(name[:40]),
            f"{f['coded']:,}",
            f"{f['found']:,}",
            share(f, "precision"),
            share(f, "recall"),
            _number(f["f1"], ".2f"),
        ]
        for name, f in found.items()
    )
    each = {visible(name): CategoryAccuracy(**figures) for name, figures in found.items()}
    return (
        f"{table(rows, '<>>>>>')}\n\nMacro F1 is {macro_f1(each):.3f}. The intervals "
        f"are of 95%. {weak_ones(each)}"
    ).strip()


def show_figures(figures: dict[str, Any], as_json: bool) -> None:
    tables = _document_tables(figures) if "accuracy" in figures else []
    others = {
        "three_way": _three_way_table,
        "against": _paired_table,
        "stability": _stability_table,
        "gold": _gold_table,
        "coders": _coders_table,
        "categories": _category_table,
    }
    tables += [show(figures[name]) for name, show in others.items() if name in figures]
    say(json.dumps(figures, indent=2) if as_json else "\n\n".join(tables))


@click.command(
    epilog=options.example(
        "evaluate --model cam2.onnx labelled.csv",
        "evaluate --dictionary dictionary.csv labelled.csv",
        "evaluate coded.csv --categories frame.csv",
    )
)
@options.categories
@options.dictionary("Judge this dictionary, and no model.")
@click.option(
    "--gold", type=options.PATH, multiple=True, help="A list of terms and scores to agree with."
)
@options.once("--against", type=options.PATH, help="Another dictionary, for a paired test.")
@click.option("--stability", is_flag=True, help="How the dictionaries of two halves agree.")
@options.negate
@options.as_json
@options.model_choice
@options.labels
@options.corpus("label_column", metavar="[LABELLED]...", required=False)
@options.threads
def evaluate(as_json: bool, **arguments: Any) -> None:
    """Judge a model, a dictionary or a frame against what people have said."""
    show_figures(lexicon.evaluate(**arguments).to_dict(), as_json)
