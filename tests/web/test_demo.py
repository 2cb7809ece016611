import subprocess
import sys

from tests.web.desks import Staff, soup, until, words


def test_the_demo_desk_is_filled_and_its_link_can_be_audited(tmp_path):
    command = [sys.executable, "-m", "auditor", "demo", "--serve", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=tmp_path, text=True) as demo:
        try:
            with Staff(demo.stdout.readline().split()[-1]) as staff:
                assert "Changed evidence" in words(staff.get("/queue"))
                assert "Nothing wrong" in words(staff.audit(soup(staff.get("/")).select_one(".rows a").text))
                assert until(lambda: staff.get("/digests/1").is_success)
        finally:
            demo.terminate()
    assert (demo.returncode, list(tmp_path.iterdir())) == (0, [])
