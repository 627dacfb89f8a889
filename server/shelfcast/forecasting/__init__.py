"""From sales history to the distribution of future demand."""
