"""Finding, reading and starting the settings file."""

import os
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from auditor.errors import SettingsError
from auditor.settings.shape import Settings
from auditor.whole_files import write_whole

FILE_NAME = "auditor.toml"


def data_folder(given: Path | None = None) -> Path:
    """The folder is not made here: only a command that writes to it does that."""
    chosen = given or os.environ.get("AUDITOR_DATA")
    if not chosen:
        from platformdirs import user_data_path

        return user_data_path("thread-auditor", appauthor=False)
    folder = Path(chosen).expanduser()
    if folder.is_file():
        raise SettingsError(f"The data folder {folder} is a file. Give --data a folder, such as {folder.parent}")
    return folder


def load_settings(folder: Path) -> Settings:
    path = folder / FILE_NAME
    if not path.exists():
        # Notepad adds the ending and Explorer hides it; the staff's rulings would be ignored without a word.
        if (misnamed := folder / f"{FILE_NAME}.txt").exists():
            raise SettingsError(f"{misnamed} is not read under that name. Rename it to {FILE_NAME}")
        return Settings()
    from auditor.settings.syntax import LARGEST_FILE, parse
    from auditor.settings.validation import validate  # pydantic is slow to import

    try:
        with path.open("rb") as file:
            settings = validate(parse(file.read(LARGEST_FILE + 1)))
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {error.strerror}. Make it a file that you may read.") from error
    except SettingsError as error:
        raise SettingsError(f"{path}: {error}") from error
    return replace(settings, cookies=settings.cookies and folder / settings.cookies.expanduser())


def example() -> str:
    return files("auditor.settings").joinpath("example.toml").read_text(encoding="utf-8")


def write_example(folder: Path) -> None:
    path = folder / FILE_NAME
    if path.exists():
        raise SettingsError(f"{path} is there already, and was left as it is. Rename it first to start afresh.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(path, example())
    except OSError as error:
        raise SettingsError(f"Cannot write {path}: {error.strerror}. Choose another folder with --data.") from error
