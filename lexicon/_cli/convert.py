import click
@click.command()
def convert(): pass
