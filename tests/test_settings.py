import re
import subprocess
import sys
from dataclasses import fields
from datetime import date
from pathlib import Path

import pytest

from auditor.errors import SettingsError
from auditor.games import check_site
from auditor.settings import FILE_NAME, Mail, Settings, data_folder, example, load_settings, write_example
from auditor.settings.shape import Desk, Scan
from auditor.site import Dice, Pin, Sheet, Site, Technique

UNCOMMENTED = re.sub(r"(?m)^#(?=\S)", "", example())
ACCENTED = '[site]\nstaff = ["Zoë", "D’Arc"]\n'


def load(folder: Path, content: str | bytes) -> Settings:
    (folder / FILE_NAME).write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings(folder)


def test_the_data_folder_is_the_option_then_the_variable_then_the_users_own(monkeypatch):
    monkeypatch.setenv("AUDITOR_DATA", "from-variable")
    assert data_folder(Path("from-option")) == Path("from-option")
    assert data_folder() == Path("from-variable")
    monkeypatch.delenv("AUDITOR_DATA")
    assert data_folder().name == "thread-auditor"


def test_a_file_is_no_data_folder():
    with pytest.raises(SettingsError, match="is a file"):
        data_folder(Path(__file__))


def test_without_a_file_the_defaults_apply_and_pydantic_is_not_loaded(tmp_path):
    script = (
        "import sys, pathlib; from auditor.settings import *\n"
        "assert load_settings(pathlib.Path(sys.argv[1])) == Settings() and 'pydantic' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path], check=False).returncode == 0


def test_the_example_as_written_changes_nothing_and_is_never_written_over(tmp_path):
    write_example(tmp_path / "new")
    assert load_settings(tmp_path / "new") == Settings()
    with pytest.raises(SettingsError, match="is there already"):
        write_example(tmp_path / "new")


def test_the_example_is_valid_with_everything_uncommented(tmp_path):
    settings = load(tmp_path, UNCOMMENTED)
    check_site(settings.site_at("example.proboards.com"))
    assert settings.cookies == tmp_path / "cookies.txt"
    assert settings.site.pins[0].since == date(2024, 3, 1)
    assert settings.mail == Mail("smtp.example.org", "auditor@example.org", 587, user="auditor")


@pytest.mark.parametrize("shape", [Settings, Desk, Scan, Mail, Site, Dice, Pin, Technique, Sheet])
def test_the_example_and_the_docs_show_every_key(shape):
    docs = (Path(__file__).parents[1] / "docs" / "settings.md").read_text(encoding="utf-8")
    for field in fields(shape):
        assert re.search(rf"(?m)^{field.name} =|[\[.]{field.name}[\].]", UNCOMMENTED), field.name
        assert re.search(rf"[`\[.]{field.name}[`\].]", docs), field.name


def test_one_forum_adds_to_every_forum(tmp_path):
    settings = load(
        tmp_path,
        """
        [site]
        staff = ["Wren"]
        render = true
        dice = { box = ".roll" }
        labels = { hp = ["vigour"] }
        techniques = [{ name = "Lance", cost = 1 }, { name = "Ward" }]
        [sites."https://WWW.Grid.example/board/3"]
        staff = ["Moss"]
        render = false
        dice = { shows = "die" }
        labels = { hp = ["life"] }
        techniques = [{ name = "lance", cost = 2 }]
        """,
    )
    assert settings.site_at("grid.example:8080") == Site(
        staff=("Wren", "Moss"),
        dice=Dice(box=".roll", shows="die"),
        labels={"hp": ("vigour", "life")},
        techniques=(Technique("Ward"), Technique("lance", cost=2)),
    )
    assert settings.site_at("other.example") == settings.site_at(None) == settings.site
    assert settings.site.staff == ("Wren",)


@pytest.mark.parametrize(
    "content",
    [
        *(ACCENTED.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")),
        ACCENTED.replace("\n", "\r\n"),
        ACCENTED.replace("\n", "\r"),
        ACCENTED.replace(" ", "\u00a0"),
        ACCENTED.replace("ë", "e\u0308"),
    ],
)
def test_it_reads_the_same_however_the_editor_saved_it(tmp_path, content):
    assert load(tmp_path, content).site.staff == ("Zoë", "D’Arc")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("dealy = 2", "at the top, there is no key dealy. Did you mean delay?"),
        ("[site]\ndice-bots = []", "in [site], there is no key dice-bots. Did you mean dice_bots?"),
        ("[site.dice]\ncolour = 1", "The keys there are box, value, shows."),
        ('[[site.sheets]]\nname = "A"\n[[site.sheets]]\nnmae = "B"', "[[site.sheets]] number 2, there is no key nmae"),
        ('[sites."a.example"]\nstaf = []', 'in [sites."a.example"], there is no key staf. Did you mean staff?'),
        ("[sites.grid.proboards.com]\nstaff = []", "Put the host in quotes"),
        ('[sites."a.example"]\n[sites."www.a.example"]', "two [sites] tables are for a.example"),
        ("[site]\ndelay = 2", "It belongs at the top of the file"),
        ('staff = ["Wren"]', "It belongs directly under [site]"),
        ('[site]\nstaff = "Wren"', "staff must be a list"),
        ("[site]\nstaff = [1]", "each of staff must be words in quotes"),
        ('[[site.techniques]]\nname = " "', "name must have something between its quotes"),
        ('[site.nicknames]\n"" = ["Mar"]', "in [site.nicknames], a key is empty"),
        ('[site]\nrender = "no"', "render must be true or false"),
        ('[[site.techniques]]\nname = "A"\ncost = true', "cost must be a whole number"),
        ('[[site.sheets]]\nname = "A"\nstats = { hp = 1.5 }', "hp must be a whole number"),
        ('[[site.sheets]]\nname = "A"\nsince = "01/02/2024"', "since must be a day, as in 2024-03-01"),
        ('[[site.sheets]]\nname = "A"\nsince = 2024', "since must be a day"),
        ('[[site.pins]]\ngame = "a"\nsetting = "b"\nreading = "c"', "[[site.pins]] number 1, since is missing"),
        ('[site.sheets]\nname = "A"', "[[double-bracketed]]"),
        ('[site.dice]\nshows = "sum"', "shows must be 'total' or 'die', not 'sum'"),
        ("delay = -1", "delay must be from 0"),
        ("delay = nan", "delay must be from 0"),
        ('[mail]\nhost = "a"\nsender = "b"\nport = 0', "in [mail], port must be from 1"),
        ('[mail]\nhost = "a"\nsender = "b"\npassword = "c"', "AUDITOR_MAIL_PASSWORD"),
        ("[site]\nstaff = [“Wren”]", "line 2 (staff = [“Wren”]) cannot be read. It has curly quotes"),
        ('cookies = "C:\\Users\\me\\c.txt"', "single quotes"),
        ("since = 01/02/2024", "year-month-day"),
        ("delay = 1,5", "with a point"),
        ("[site]\nrender = True", "in small letters"),
        ("[site]\n[site]", "only once"),
        ('[site]\nstaff = ["Wren"', "still open"),
        ("{\\rtf1\\ansi delay = 2}", "plain text"),
    ],
)
def test_a_mistake_is_refused_in_plain_words(tmp_path, content, message):
    with pytest.raises(SettingsError, match=re.escape(message)) as refusal:
        load(tmp_path, content)
    assert str(refusal.value).startswith(str(tmp_path / FILE_NAME))


@pytest.mark.parametrize("line", ['database = "mysql://a:hunter2@b"', "database = postgres://a:hunter2@b"])
def test_a_refusal_never_shows_the_database_password(tmp_path, line):
    with pytest.raises(SettingsError) as refusal:
        load(tmp_path, line)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    "lines",
    [
        '"{}" = "staff"',
        '[channels]\n"{}" = "staff"',
        '[channels]\n"{}" = 1',
        '[channels]\n"{}" = 99999999999',
        '[channels."{}"]',
        '[scan]\n"{}" = "staff"',
        '[sites."{}"]\nstaff = 1',
        '[mail]\nhost = "a"\nsender = "b"\nsecurity = "{}"',
    ],
)
@pytest.mark.parametrize("url", ["discord://hunter2/hunter2", "https://chat.example/webhooks/1/hunter2"])
def test_a_refusal_never_shows_a_channels_url(tmp_path, lines, url):
    with pytest.raises(SettingsError) as refusal:
        load(tmp_path, lines.format(url))
    assert "hunter2" not in str(refusal.value)


def test_a_file_that_notepad_named_txt_is_not_ignored(tmp_path):
    (tmp_path / "auditor.toml.txt").touch()
    with pytest.raises(SettingsError, match="Rename it"):
        load_settings(tmp_path)
