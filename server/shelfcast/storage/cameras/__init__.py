"""What is stored of the cameras: settings, counts, and anonymised frames where asked for."""
