"""Residual stock, stock-out risk and draft purchase orders, per item and store."""
