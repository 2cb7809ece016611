"""The data folder, and the `auditor.toml` in it."""

from auditor.settings.files import FILE_NAME, data_folder, example, load_settings, write_example
from auditor.settings.shape import LONGEST_DELAY, Mail, Settings

__all__ = ["FILE_NAME", "LONGEST_DELAY", "Mail", "Settings", "data_folder", "example", "load_settings", "write_example"]
