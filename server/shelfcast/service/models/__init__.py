"""Which model answers: training, loading, retraining and going back."""
