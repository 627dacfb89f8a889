import threading

from shelfcast.service.upkeep import Job, _repeat


def test_a_lasting_fault_is_logged_once_and_again_if_it_comes_back(caplog):
    stop, fails = threading.Event(), [True, True, True, False, True, True]

    def work():
        if not fails:
            stop.set()
        elif fails.pop(0):
            raise KeyError("a bug")

    thread = threading.Thread(target=_repeat, args=(Job("faulty", work, 0), stop))
    thread.start()
    thread.join()
    assert caplog.text.count("Background work failed") == 2
