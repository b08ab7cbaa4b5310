import click
@click.command()
def explain(): pass
