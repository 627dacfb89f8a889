import subprocess
import sys

import pytest

from shelfcast.errors import InputError
from shelfcast.forecasting.models import NAMES, named, settings_of, space_of


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(InputError, match=f"no model named 'prophet'. Known models: {', '.join(NAMES)}"):
        settings_of("prophet:depth=2")


@pytest.mark.parametrize("name", NAMES)
def test_every_setting_can_be_stated_in_the_name(name):
    for end in ("default", "low", "high"):
        wanted = {key: getattr(setting, end) for key, setting in space_of(name).items()}
        assert settings_of(named(name, wanted)) == wanted


@pytest.mark.parametrize(
    ("stated", "message"),
    [
        ("depth=3", "no setting 'depth'. Its settings: rate, leaves"),
        ("", "no setting ''"),
        ("leaves", "leaves is '', and must be a whole number from 4 to 128"),
        ("leaves=8.5", "must be a whole number"),
        ("rate=nan", "rate is 'nan', and must be a number from 0.02 to 0.6"),
        ("rate=7", "must be a number from"),
        ("rate=0.1,rate=0.2", "given twice"),
    ],
)
def test_a_bad_setting_is_refused(stated, message):
    with pytest.raises(InputError, match=message):
        settings_of(f"lightgbm:{stated}")


def test_a_setting_reaches_the_model_and_its_card(trained):
    model = trained("lightgbm:trees=1")
    assert model.learner.trees.booster.num_trees() == 1
    assert (model.card.name, model.card.settings["trees"]) == ("lightgbm:trees=1", 1)


@pytest.mark.parametrize(("name", "module"), [("xgboost", "xgboost"), ("rack", "sklearn.tree")])
def test_a_missing_library_says_how_to_install_it(name, module, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(sys.modules, f"shelfcast.forecasting.models.{name}", raising=False)
    with pytest.raises(InputError, match=rf"The model {name} needs .*pip install '.\[models\]'"):
        settings_of(name)


def test_the_default_imports_no_other_model():
    code = (
        "import sys, shelfcast.forecasting.training, shelfcast.forecasting.prediction\n"
        "shelfcast.forecasting.models.settings_of('tcn')\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    models = {name.rpartition(".")[2] for name in loaded if name.startswith("shelfcast.forecasting.models.")}
    assert models == {"tcn", "ensemble", "network", "pretrained", "textbook", "learner"}
    assert not {"lightgbm", "xgboost", "sklearn"} & set(loaded)
