"""The use cases: taking data in, forecasting, and drafting orders."""
