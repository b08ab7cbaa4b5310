import click

from lexicon._base.choices import Precision
from lexicon._base.progress import current_progress
from lexicon._cli import options


@click.command(epilog=options.example("export cam2.checkpoint -o small.onnx --precision int8"))
@click.argument("checkpoint", type=options.PATH)
@options.output("The model.", required=True)
@options.precision
@options.quiet
def export(checkpoint: str, output: str, precision: Precision) -> None:
    """Turn a training checkpoint into one self-contained ONNX model."""
    from lexicon.export import export as export_model

    difference = export_model(checkpoint, output, precision=precision)
    current_progress().note(f"Wrote {output}; it differs from torch by at most {difference:.0e}")
