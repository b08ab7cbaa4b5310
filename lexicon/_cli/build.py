import click
@click.command()
def build(): pass
