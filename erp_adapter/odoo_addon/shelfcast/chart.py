"""Where the stock curve's lines and labels go. views/card.xml draws them."""

from datetime import timedelta

LEFT, RIGHT, TOP, BOTTOM = 44, 596, 10, 130


def chart(stock, risk, first_day, period_days):
    """`stock` and `risk` start with today's figure, and then have one for the end of each period."""
    periods, most = len(stock) - 1, max(*stock, 1)
    xs = [LEFT + (RIGHT - LEFT) * period / periods for period in range(periods + 1)]

    def points(values, top):
        ys = (BOTTOM - (BOTTOM - TOP) * max(value, 0) / top for value in values)
        return " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(xs, ys, strict=True))

    marks = range(0, periods + 1, max(periods // 4, 1))
    return {
        "stock": points(stock, most),
        "area": f"{LEFT},{BOTTOM} {points(stock, most)} {RIGHT},{BOTTOM}",
        "risk": points(risk, 1),
        "days": [(xs[period], first_day + timedelta(period * period_days)) for period in marks],
        "levels": [
            (BOTTOM - (BOTTOM - TOP) * share, f"{round(most * share, 1):g}", f"{share:.0%}")
            for share in (0, 0.5, 1)
        ],
    }
