"""The `doctor` command."""

from datetime import date

from shelfcast.cli.configuration import with_settings
from shelfcast.cli.terminal import counted
from shelfcast.errors import InputError
from shelfcast.settings import Erp


@with_settings
def doctor(erp: Erp) -> None:
    """Check an ERP's connection, rights, version and data, and say what to fix. It changes nothing."""
    if not (erp.erp and erp.erp_url):
        raise InputError("give --erp and --erp-url, as you would to `shelfcast serve`")
    from shelfcast.service.erp.diagnosis import diagnose
    from shelfcast_erp import Access, open_adapter
    from shelfcast_erp.interface import Verdict

    adapter, faults = open_adapter(erp.erp, Access(erp.erp_url, erp.erp_write_url, erp.erp_api_key)), 0
    for finding in diagnose(adapter, date.today()):
        print(f"{finding.verdict:<8} {finding.topic:<11} {finding.message}", flush=True)
        if finding.fix:
            print(f"{'':<8} {'fix':<11} {finding.fix}")
        faults += finding.verdict is Verdict.FAULT
    if faults:
        raise InputError(f"{counted(faults, 'fault')} to fix")
