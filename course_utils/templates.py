"""HTML templates in which everything is escaped, and a missing value is an error."""

from jinja2 import Environment, PackageLoader, StrictUndefined


def of_package(package: str) -> Environment:
    return Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
