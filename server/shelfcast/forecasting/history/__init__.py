"""The tables as arrays of series by period, with sales cleaned into demand."""
