"""The shipped Prometheus and Grafana files, against a real Prometheus and the demo."""

import json
import math
import re
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.error import URLError
from urllib.parse import urlencode

import pytest
import yaml

from shelfcast_client import Client, ShelfcastError
from tests.processes import free_port, started
from tests.serving import STEPS, eventually, fetch

pytestmark = pytest.mark.slow

DEPLOY = Path(__file__).parents[2] / "deploy"
ALERTS = (DEPLOY / "prometheus/alerts.yml").read_text()
RULES = yaml.safe_load(ALERTS)["groups"][0]["rules"]


def test_each_alert_fires_on_its_fault_alone_and_says_what_to_do(tmp_path):
    rules = {rule["alert"]: rule for rule in RULES}
    cases, tests = yaml.safe_load(Path(__file__).with_name("alert_cases.yml").read_text()), []
    assert cases.keys() == rules.keys() and all(rule["annotations"]["action"] for rule in rules.values())
    for name, case in cases.items():
        labels = rules[name]["labels"] | case.get("labels", {})
        alert = {"exp_labels": labels, "exp_annotations": rules[name]["annotations"]}
        for kind, expected in (("fires", {name: [alert]}), ("silent", {})):
            series = [{"series": key, "values": values} for key, values in case[kind].items()]
            checks = [
                {"eval_time": "30m", "alertname": each, "exp_alerts": expected.get(each, [])}
                for each in rules
            ]
            tests.append({"interval": "1m", "input_series": series, "alert_rule_test": checks})
    suite = {"rule_files": [str(DEPLOY / "prometheus/alerts.yml")], "tests": tests}
    (tmp_path / "suite.yml").write_text(json.dumps(suite))
    subprocess.run(["promtool", "check", "config", DEPLOY / "prometheus/prometheus.yml"], check=True)
    subprocess.run(["promtool", "test", "rules", tmp_path / "suite.yml"], check=True)


@contextmanager
def prometheus(folder, target):
    config = (DEPLOY / "prometheus/prometheus.yml").read_text().partition("  # A Triton")[0]
    (folder / "prometheus.yml").write_text(config.replace("gateway:9464", target).replace("15s", "1s"))
    (folder / "alerts.yml").write_text(ALERTS)
    address = f"127.0.0.1:{free_port()}"

    def query(expression):
        with suppress(URLError):
            answer = json.loads(fetch(f"http://{address}/api/v1/query?{urlencode({'query': expression})}"))
            return [each for each in answer["data"]["result"] if math.isfinite(float(each["value"][1]))]

    command = ["prometheus", "--config.file=prometheus.yml", "--storage.tsdb.path=data"]
    with subprocess.Popen([*command, f"--web.listen-address={address}"], cwd=folder) as process:
        try:
            yield query
        finally:
            process.terminate()


def test_prometheus_scrapes_the_demo_and_every_query_has_data(tmp_path):
    boards = [json.loads(path.read_text()) for path in DEPLOY.glob("grafana/dashboards/*.json")]
    targets = [target for board in boards for panel in board["panels"] for target in panel["targets"]]
    waiting = {target["expr"].replace("$__rate_interval", "1m") for target in targets}
    waiting |= {name for rule in RULES for name in re.findall(r"shelfcast_\w+", rule["expr"])}
    assert len(waiting) > 30
    port = free_port()
    with (
        started(tmp_path / "demo.log", "demo", "--steps", STEPS, "--metrics-port", port) as demo,
        prometheus(tmp_path, f"127.0.0.1:{port}") as query,
        Client(demo.address) as client,
    ):
        [worst] = client.at_risk(limit=1)

        def all_have_data():
            client.predict_stock([(worst.store, worst.sku)])
            with suppress(ShelfcastError):
                client.at_risk(-1)
            waiting.difference_update([each for each in waiting if query(each)])
            return not waiting

        with suppress(AssertionError):
            eventually(all_have_data, 90)
        assert not waiting
        metrics = fetch(f"http://127.0.0.1:{port}/metrics")
        in_shops = [each for each in client.at_risk(7, min_risk=0.5) if each.store != "Depot"]
        assert f"shelfcast_series_at_risk {len(in_shops)}.0" in metrics and worst.sku not in metrics
        assert fetch(f"http://127.0.0.1:{port}/health") == "200 OK"
