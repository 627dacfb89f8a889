"""The counting network, its training, and its calibration per camera."""
