"""Every command, as `--help` lists it: where its code is, what it is for, and examples."""

from typing import NamedTuple


class Entry(NamedTuple):
    module: str  # of this package. The function or group there has the command's name.
    purpose: str
    examples: str


SECTIONS = {
    "Start here": {
        "demo": Entry(
            "demo",
            "Try it on a simulated chain, or write example files.",
            """
            shelfcast demo --exit        # print its risks and draft orders
            shelfcast demo               # and keep serving, to try the API
            shelfcast demo --write shop  # example files to start from
            """,
        ),
        "check": Entry("check", "List every problem in a folder of your files.", "shelfcast check shop"),
        "plan": Entry(
            "plan",
            "Write the forecast, orders, transfers, alerts and a report.",
            """
            shelfcast plan shop --out plan
            shelfcast plan shop --out plan --trained model     # with no training
            shelfcast plan shop --out plan --period week --horizon 13
            shelfcast plan --server 127.0.0.1:50051 --out plan
            """,
        ),
    },
    "More from a folder": {
        "backtest": Entry(
            "backtest",
            "Replay your past, beside a min/max rule.",
            """
            shelfcast backtest shop --out backtest
            shelfcast backtest shop --out backtest --model tcn --model lightgbm
            """,
        ),
        "train": Entry(
            "train",
            "Save a model, so that plans need not train.",
            """
            shelfcast train shop --out model
            shelfcast train shop --out model --from model  # after some new sales
            shelfcast plan shop --out plan --trained model
            """,
        ),
        "tune": Entry(
            "tune",
            "Search for a model's best settings.",
            """
            shelfcast tune shop --out tuned --model lightgbm
            shelfcast plan shop --out plan --model "$(cat tuned/model.txt)"
            """,
        ),
        "totals": Entry(
            "totals",
            "Forecast by supplier, category, store or region.",
            "shelfcast totals shop --out totals --by supplier --per month",
        ),
        "regions": Entry("regions", "Find what sells where.", "shelfcast regions shop --out regions --top 5"),
    },
    "The service": {
        "serve": Entry(
            "serve",
            "Answer over gRPC, and draft orders in an ERP.",
            """
            shelfcast serve shop
            shelfcast serve --erp odoo --erp-url postgresql://reader@localhost/shop
            shelfcast serve --config service.toml
            """,
        ),
        "token": Entry(
            "tokens",
            "Create, list and revoke its tokens.",
            """
            shelfcast token create till-7 --scope read --scope push --store Castlegate
            shelfcast token list
            shelfcast token revoke till-7
            """,
        ),
        "model": Entry(
            "models",
            "List, retrain and roll back its models.",
            """
            shelfcast model list
            shelfcast model train
            shelfcast model use tcn-1
            """,
        ),
        "triton": Entry(
            "triton",
            "Run a Triton alone, for gateways to share.",
            """
            shelfcast triton 127.0.0.1:8001 --metrics 127.0.0.1:8002
            shelfcast triton unix:/run/triton/grpc:8001
            """,
        ),
        "backup": Entry(
            "backups", "Save its data to a file.", "shelfcast backup shelfcast.dump --home /var/lib/shelfcast"
        ),
        "restore": Entry(
            "backups", "Load such a file.", "shelfcast restore shelfcast.dump --home /var/lib/restored"
        ),
    },
    "ERPs": {
        "doctor": Entry(
            "doctor",
            "Check the connection to an ERP, and say what to fix.",
            "shelfcast doctor --erp odoo --erp-url postgresql://reader@localhost/shop",
        ),
        "drafting": Entry(
            "drafting",
            "Show or switch the daily drafting.",
            """
            shelfcast drafting                   # what each store's last run did
            shelfcast drafting on --store Castlegate
            shelfcast drafting stop
            """,
        ),
        "odoo-addon": Entry(
            "odoo_addon", "Copy the addon into Odoo.", "shelfcast odoo-addon /opt/odoo/extra-addons"
        ),
    },
    "Cameras": {
        "count": Entry(
            "count",
            "Count the people in images.",
            """
            shelfcast count aisle-*.jpg > counts.csv
            shelfcast count aisle-*.jpg --trained aisle-model
            """,
        ),
        "climate": Entry("climate", "Read the weather in images.", "shelfcast climate morning.jpg noon.png"),
        "blur": Entry("blur", "Paint over the heads in images.", "shelfcast blur aisle-*.jpg --out safe"),
        "adapt": Entry(
            "adapt",
            "Fit either vision model to one camera.",
            """
            shelfcast adapt counting frames --out aisle-model
            shelfcast adapt climate roof-frames --out roof-model
            """,
        ),
        "watch": Entry(
            "watch",
            "Send a camera's frames to the service.",
            """
            shelfcast watch rtsp://192.0.2.10/stream --store Castlegate --camera aisle-3
            shelfcast watch monday.mp4 --store Castlegate --camera aisle-3 \\
                --start 2025-04-28T08:00
            """,
        ),
        "camera-days": Entry(
            "camera_days",
            "Print each day's footfall and weather.",
            "shelfcast camera-days --store Castlegate > shop/store_days.csv",
        ),
    },
}
COMMANDS = {name: entry for section in SECTIONS.values() for name, entry in section.items()}

FIRST_STEPS = """
shelfcast demo --write shop     # example files: put your own in their place
shelfcast check shop
shelfcast plan shop --out plan  # then open plan/report.html
shelfcast plan --help           # each command has examples
"""
