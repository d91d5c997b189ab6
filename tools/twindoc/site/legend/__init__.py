from sphinx.application import Sphinx


def register(app: Sphinx) -> None:
    pass
