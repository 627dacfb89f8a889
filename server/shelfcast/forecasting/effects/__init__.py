"""Statistical estimates of what moves demand."""
