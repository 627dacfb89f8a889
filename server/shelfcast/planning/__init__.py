"""From demand, stock and terms to residual stock, risk, orders and alerts. No I/O and no clock."""
