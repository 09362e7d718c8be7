"""What is raised for a file that cannot be used."""


class FileError(ValueError):
    """A file is missing, unreadable or wrong. The message names the cause."""
