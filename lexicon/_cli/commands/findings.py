import click
@click.command()
def findings(): pass
