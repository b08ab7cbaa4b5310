import click

from lexicon._base.choices import Precision
from lexicon._base.progress import current_progress
from lexicon._cli import options


@click.command(
    epilog=options.example(
        "export cam2.checkpoint -o small.onnx --precision int8", "export cam2.onnx --bundle service"
    )
)
@click.argument("model", type=options.PATH, required=False)
@options.output("The model, from a checkpoint.")
@options.precision
@options.once("--bundle", type=options.PATH, help="A folder for model.onnx and tokenizer.json.")
@options.once("--check", type=options.PATH, help="A corpus on which to compare the bundle.")
@click.option(
    "--force", is_flag=True, help="Also replace edited files, or ones that are no bundle's."
)
def export(
    model: str | None,
    output: str | None,
    precision: Precision,
    bundle: str | None,
    check: str | None,
    force: bool,
) -> None:
    """Turn a checkpoint into an ONNX model, or a model into a bundle that needs no lexicon."""
    import lexicon.export

    if (output and not model) or not (output or bundle):
        raise click.UsageError("Give a checkpoint and '-o' / '--output', or '--bundle'.")
    if (check and not bundle) or (precision != "float32" and not output):
        raise click.UsageError("'--check' goes with '--bundle', and '--precision' with '-o'.")
    if model and output:
        difference = lexicon.export.export(model, output, precision=precision, force=force)
        current_progress().note(
            f"Wrote {output}; it differs from torch by at most {difference:.0e}"
        )
    if bundle:
        lexicon.export.bundle(output or model, bundle, check=check, force=force)
