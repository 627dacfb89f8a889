"""A week in a shop, through a real gateway with a trained model."""

from datetime import UTC, datetime, time, timedelta
from functools import partial

from shelfcast.service.clock import Clock
from tests.integration.conftest import serving  # noqa: F401


def test_sell_plan_draft_edit_confirm_receive_part_and_plan_again(corner, serving):  # noqa: F811
    corner.move_to_a_new_store()
    shop, store, sku = corner.shop, corner.store, corner.sku
    noon = datetime.combine(corner.day(0), time(12), UTC)
    shop.count(store, sku, 300, noon - timedelta(29))
    for days in range(28, 0, -1):
        shop.sell(store, sku, 10, noon - timedelta(days))

    with serving(corner.address, erp=corner.adapter, clock=Clock(), sync_seconds=3600) as gateway:
        client = gateway.client
        gateway.service.drafting.patience = 600
        predict = partial(client.predict_stock, [(store, sku)], 7)

        def draft():
            drafted = client.draft_orders([store])
            shop.settle()
            return drafted

        assert predict()[0].stockout_risk[-1] > 0.9
        [order] = draft().orders
        [document] = corner.documents()
        [line], [proposed] = document.lines, order.lines
        assert (document.order_id, document.source, document.state) == (
            order.order_id,
            corner.supplier,
            "draft",
        )
        assert (line.quantity, line.price, line.due) == (proposed.quantity, 5, corner.day(2))
        assert line.reason == proposed.reason and 50 < line.quantity < 200

        shop.edit(document.reference, sku, 300)
        assert not draft().orders and corner.quantities() == [300]
        assert predict()[0].residual_stock[-1] == 0

        shop.confirm(document.reference)
        assert not draft().orders and predict()[0].residual_stock[-1] > 200

        shop.receive(document.reference, sku, 100)
        assert not draft().orders and corner.to_come() == 200
        assert predict()[0].stockout_risk[-1] < 0.1

        with shop.down():
            assert client.draft_orders([store]).erp_error
            answer = predict()
            assert answer[0].stockout_risk[-1] < 0.1 and answer.data_age_seconds > 0

        shop.sell(store, sku, 115)
        shop.postpone(document.reference, corner.day(30))
        draft()
        assert predict()[0].stockout_risk[-1] > 0.9
        counts = gateway.service.drafting.counts()
        assert (counts["accepted"], counts["edited"], counts["cancelled"]) == (1, 1, 0)
