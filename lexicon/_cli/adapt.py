import click
@click.command()
def adapt(): pass
