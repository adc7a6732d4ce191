import os
from typing import final

from typing_extensions import Self

__all__ = ["BUILD", "VERSION", "Call", "Reply", "main"]

VERSION: str
BUILD: str

@final
class Reply:
    @property
    def document(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def folder(self) -> os.PathLike[str] | None: ...

@final
class Call:
    def __new__(cls, arguments: list[str], scenarios: dict[str, str]) -> Self: ...
    def wait(self) -> Reply | None: ...
    def stop(self) -> None: ...
    def progress(self) -> list[str]: ...

def main(arguments: list[str]) -> int: ...
