def test_init_writes_a_file_that_then_checks_out(auditor, data):
    assert "defaults apply" in auditor("settings").out
    assert str(data / "auditor.toml") in auditor("settings", "--init").out
    assert "is in order" in auditor("settings").out
    assert "is there already" in auditor("settings", "--init").refusal


def test_it_counts_what_holds_for_each_forum(auditor, data):
    (data / "auditor.toml").write_text('site.staff = ["Wren"]\nsites."grid.example".staff = ["Moss"]')
    assert "grid.example: 2 staff accounts, 0 pins" in auditor("settings").out


def test_a_pin_that_no_game_knows_is_refused_with_its_forum(auditor, data):
    pin = '{ game = "hivestuck", setting = "heal_roundng", reading = "up", since = 2024-03-01 }'
    (data / "auditor.toml").write_text(f'sites."grid.example".pins = [{pin}]')
    assert "for grid.example: 'heal_roundng' is not a setting" in auditor("settings").refusal
