import click
@click.command()
def compare(): pass
