"""Random shops to practise on, so that a network has sound habits before it meets real sales."""
