"""`auditor audit`: a thread goes in, a report comes out."""

from auditor.cli import options
from auditor.cli.collector import seldom_collecting
from auditor.cli.output import check_output, deliver
from auditor.cli.reading import read_options, site_for


@seldom_collecting()
def audit(
    sources: options.Sources,
    rules: options.Rules = None,
    report_format: options.ReportFormat = None,
    output: options.Output = None,
    staff: options.Staff = None,
    dice_bots: options.DiceBots = None,
    data: options.Data = None,
    delay: options.Delay = None,
    cookies: options.Cookies = None,
    render: options.Render = False,
) -> None:
    """Replay a thread's fight against its rules, and report.

    Each audit keeps a copy of the thread, and compares it with the earlier copies.

    Exit code: 0 clean, 1 findings, 2 no report, 3 incomplete.
    """
    from auditor.games import game_named
    from auditor.service import run_audit
    from auditor.settings import data_folder, load_settings
    from auditor.sources import host_of

    check_output(output, sources)
    if rules:
        game_named(rules)  # refuses a mistyped name before the thread is read
    folder = data_folder(data)
    settings = load_settings(folder)
    site = site_for(settings, host_of(sources), staff, dice_bots)
    with read_options(settings, site, delay=delay, cookies=cookies, render=render) as reading:
        result = run_audit(sources, rules=rules, site=site, options=reading, data=folder, database=settings.database)
    deliver(result, report_format, output)
